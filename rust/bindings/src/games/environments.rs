//! Episodes alone or in step, with their results laid out as Gymnasium's vector environments have them.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use penrose_formats::TiledBoard;
use penrose_mines::Tile;
use penrose_mines::deal::Request;
use penrose_mines::env::episode::{self, Seeds};
use penrose_mines::env::packed_games::PackedGames;
use penrose_mines::env::vector_env::{self, Autoreset, StoredSlot};
use penrose_mines::error::unknown_name;
use penrose_mines::game::Status;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Floats, array, view_array};
use crate::boards::board::Board;
use crate::boards::data_sets::{Boards, board_reader};
use crate::errors::raise;
use crate::gil::within_budget;
use crate::logic::reasoning::logic_named;
use crate::room::{BYTES_PER_NUMBER, BYTES_PER_PAIR, List, check_room_in_python, with_room};
use crate::tilings::tiling::Tiling;

pyo3::import_exception!(gymnasium.error, ResetNeeded);

type Rows<'py> = Bound<'py, PyArray2<i8>>;
type Marks<'py> = Bound<'py, PyArray1<bool>>;
type Infos<'py> = Bound<'py, PyDict>;

#[pyclass(frozen, module = "penrose._core")]
pub struct Episodes {
    tiling: Arc<penrose_tilings::Tiling>,
    episodes: episode::Episodes,
    timeout: Option<f64>,
}

#[pymethods]
impl Episodes {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "they are those of `deal`")]
    fn new(
        tiling: &Tiling,
        mines: usize,
        start: Option<i64>,
        no_guess: bool,
        opening: bool,
        logic: Option<&str>,
        stalls: Option<usize>,
        timeout: Option<f64>,
    ) -> PyResult<Self> {
        let graph = tiling.0.graph();
        let request = Request {
            no_guess,
            opening,
            stalls,
            logic: logic_named(logic)?,
            start: start.map(|it| graph.tile(it)).transpose().map_err(raise)?,
            ..Request::new(mines)
        };
        Ok(Self {
            tiling: tiling.0.clone(),
            episodes: episode::Episodes::new(graph.clone(), request).map_err(raise)?,
            timeout,
        })
    }

    #[staticmethod]
    fn given(tiling: &Tiling, boards: Boards) -> PyResult<Self> {
        let (graph, count, board) = (tiling.0.graph(), boards.1.len()?, board_reader(&boards));
        let episodes = within_budget(boards.0.py(), None, |budget| {
            episode::Episodes::given(graph.clone(), count, board, budget)
        })?;
        Ok(Self {
            tiling: tiling.0.clone(),
            episodes,
            timeout: None,
        })
    }

    fn deal(&self, py: Python<'_>, seed: u64) -> PyResult<Board> {
        let board = within_budget(py, self.timeout, |budget| {
            self.episodes.board(seed, budget).map(Arc::new)
        })?;
        let tiling = self.tiling.clone();
        Ok(Board(TiledBoard { tiling, board }))
    }
}

/// `numpy.random.PCG64().state["state"]`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct NumpyState {
    state: u128,
    inc: u128,
}

#[pyclass(module = "penrose._core")]
pub struct VectorEnv {
    env: vector_env::VectorEnv,
    timeout: Option<f64>,
}

fn autoreset_named(name: &str) -> penrose_mines::Result<Autoreset> {
    let known = ["NextStep", "SameStep", "Disabled"];
    match name {
        "NextStep" => Ok(Autoreset::NextStep),
        "SameStep" => Ok(Autoreset::SameStep),
        "Disabled" => Ok(Autoreset::Disabled),
        _ => Err(unknown_name("autoreset_mode", name, known)),
    }
}

/// Gymnasium pairs each entry with a mask of the games that have it.
fn set_masked<'py>(
    infos: &Infos<'py>,
    key: &str,
    value: impl IntoPyObject<'py>,
    present: &[bool],
) -> PyResult<()> {
    infos.set_item(key, value)?;
    infos.set_item(format!("_{key}"), array(infos.py(), present.to_vec()))
}

impl VectorEnv {
    fn rows<'py>(&self, flat: Bound<'py, PyArray1<i8>>) -> PyResult<Rows<'py>> {
        let shape = [self.env.games().scores().len(), self.env.tiles()];
        flat.reshape(shape)
    }

    /// The infos of the games that are `present`, with zeros in all other places.
    fn infos<'py>(
        &self,
        py: Python<'py>,
        games: &PackedGames,
        present: &[bool],
    ) -> PyResult<Infos<'py>> {
        let mut hidden = games.hidden();
        let rows = hidden.chunks_mut(self.env.tiles()).zip(present);
        rows.filter(|row| !row.1).for_each(|row| row.0.fill(0));
        let scores = games.scores().iter().zip(present);
        let won = scores.map(|(score, &present)| present && score.status() == Status::Won);
        let won = array(py, won.collect());
        let infos = PyDict::new(py);
        set_masked(
            &infos,
            "action_mask",
            self.rows(array(py, hidden))?,
            present,
        )?;
        set_masked(&infos, "is_success", won, present)?;
        Ok(infos)
    }

    /// Adds the last views and infos of the games that the step has already replaced.
    fn add_endings(&self, infos: &Infos<'_>) -> PyResult<()> {
        let (py, Some((ended, games))) = (infos.py(), self.env.just_ended()) else {
            return Ok(());
        };
        let view = |(place, &has_ended)| match has_ended {
            true => view_array(py, games.view(place)).into_any().unbind(),
            false => py.None(),
        };
        let views: Vec<_> = ended.iter().enumerate().map(view).collect();
        set_masked(infos, "final_obs", array(py, views), &ended)?;
        set_masked(infos, "final_info", self.infos(py, games, &ended)?, &ended)
    }
}

#[pymethods]
impl VectorEnv {
    #[new]
    fn new(
        py: Python<'_>,
        episodes: &Episodes,
        count: usize,
        autoreset: &str,
        step_limit: Option<u64>,
        seed: u64,
        memory: usize,
    ) -> PyResult<Self> {
        let (timeout, episodes) = (episodes.timeout, episodes.episodes.clone());
        let env = within_budget(py, None, |budget| {
            let autoreset = autoreset_named(autoreset)?;
            vector_env::VectorEnv::new(episodes, count, autoreset, step_limit, seed, memory, budget)
        })?;
        Ok(Self { env, timeout })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: List<Option<NumpyState>>,
        chosen: List<bool>,
        board: Option<&Board>,
    ) -> PyResult<(Rows<'py>, Infos<'py>)> {
        let generator = |NumpyState { state, inc }| Seeds {
            state,
            increment: inc,
        };
        let (List(seeds), List(chosen)) = (seeds, chosen);
        let seeds: Vec<_> = with_room(size_of_val(&seeds[..]), || {
            seeds.into_iter().map(|it| it.map(generator)).collect()
        })?;
        let board = board.map(|board| &*board.0.board);
        within_budget(py, self.timeout, |budget| {
            self.env.reset(&seeds, &chosen, board, budget)
        })?;
        let infos = self.infos(py, self.env.games(), &chosen)?;
        Ok((self.rows(view_array(py, self.env.games().views()))?, infos))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<(Rows<'py>, Floats<'py>, Marks<'py>, Marks<'py>, Infos<'py>)> {
        if let Some(place) = self.env.awaiting_reset() {
            let cause =
                format!("game {place} has no episode under way: call reset() before step()");
            return Err(ResetNeeded::new_err(cause));
        }
        // A copy, since another thread could change the array once it has been checked.
        let actions = actions.as_array();
        let actions = with_room(size_of::<i64>() * actions.len(), || actions.to_vec())?;
        let outcome = within_budget(py, self.timeout, |budget| self.env.step(&actions, budget))?;
        let infos = self.infos(py, self.env.games(), &vec![true; actions.len()])?;
        self.add_endings(&infos)?;
        Ok((
            self.rows(view_array(py, self.env.games().views()))?,
            outcome.rewards.into_pyarray(py),
            outcome.terminated.into_pyarray(py),
            outcome.truncated.into_pyarray(py),
            infos,
        ))
    }

    fn views<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        let games = self.env.games();
        let views = with_room(games.scores().len() * self.env.tiles(), || games.views())?;
        self.rows(view_array(py, views))
    }

    fn exploded(&self) -> PyResult<Vec<Vec<Tile>>> {
        let scores = self.env.games().scores().iter();
        let bytes = BYTES_PER_PAIR * scores.len();
        let lists = with_room(bytes, || {
            scores.map(|it| Vec::from_iter(it.exploded)).collect()
        })?;
        check_room_in_python(bytes)?;
        Ok(lists)
    }

    fn store(&self, py: Python<'_>) -> PyResult<Vec<StoredSlot>> {
        let slots = within_budget(py, None, |budget| self.env.store(budget))?;
        let bytes = |(.., mines, clicks): &StoredSlot| {
            3 * BYTES_PER_PAIR + BYTES_PER_NUMBER * (mines.len() + clicks.len())
        };
        check_room_in_python(slots.iter().map(bytes).sum())?;
        Ok(slots)
    }

    fn restore(&mut self, py: Python<'_>, slots: List<StoredSlot>) -> PyResult<()> {
        within_budget(py, None, |budget| self.env.restore(slots.0, budget))
    }
}
