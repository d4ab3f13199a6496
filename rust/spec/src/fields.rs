//! A spec as named values, which are both the keys of `settings.json` and the commands' options.

use penrose_mines::game::Difficulty;
use penrose_mines::phrases::excerpt;
use penrose_mines::{Error, Result, ensure};
use penrose_tilings::{Level, Shape};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::choice::TilingChoice;
use crate::game_spec::{GameSpec, Patch};

/// Takes the field out, if it is there.
fn take<T: DeserializeOwned>(fields: &mut Map<String, Value>, name: &str) -> Result<Option<T>> {
    let parse = |value: Value| {
        let refusal = || format!("{name} cannot be {}", excerpt(&value.to_string()));
        T::deserialize(&value).map_err(|_| Error::Invalid(refusal()))
    };
    fields.remove(name).map(parse).transpose()
}

/// The same for a field that holds either this word, which gives `Some(None)`, or a value.
fn take_or_word<T: DeserializeOwned>(
    fields: &mut Map<String, Value>,
    name: &str,
    word: &str,
) -> Result<Option<Option<T>>> {
    if fields.get(name).is_some_and(|value| value == word) {
        return Ok(fields.remove(name).map(|_| None));
    }
    Ok(take(fields, name)?.map(Some))
}

impl GameSpec {
    pub fn fields(&self) -> Value {
        json!({
            "tiling": self.tiling.name(),
            "puzzle": self.puzzle,
            "level": self.level.name,
            "tiles": self.tiles,
            "grid": self.grid,
            "mines": self.mines,
            "wrap": self.wrap,
            "shape": self.shape.proportions().map_or(json!("round"), |it| json!(it)),
            "patch": match self.patch {
                Patch::Number(number) => json!(number),
                Patch::Random => json!("random"),
            },
            "no_guess": self.no_guess,
            "difficulty": self.difficulty.map(Difficulty::name),
            "logic": self.logic,
        })
    }

    /// With other values for some fields. The rest carry over, except that a custom size belongs
    /// to its level, to puzzles or ordinary games, and to the grid or the other tilings. A mine
    /// count belongs to its size.
    pub fn changed(mut self, mut fields: Map<String, Value>) -> Result<Self> {
        let fields = &mut fields;
        let was = (self.tiling == TilingChoice::Grid, self.puzzle);
        self.puzzle = take(fields, "puzzle")?.unwrap_or(self.puzzle);
        if let Some(name) = take::<String>(fields, "tiling")? {
            self.tiling = TilingChoice::named(&name)?;
        }
        let is_grid = self.tiling == TilingChoice::Grid;
        let tiles = take::<Option<usize>>(fields, "tiles")?.filter(|_| !is_grid);
        let grid = take::<Option<(u32, u32)>>(fields, "grid")?.filter(|_| is_grid);
        // A classic grid brings its level.
        let level = match take::<String>(fields, "level")? {
            Some(name) => Some(Level::named(&name)?),
            None => Level::ALL
                .into_iter()
                .find(|it| grid == Some(Some(it.size(self.puzzle).1))),
        };
        if level.is_some() || tiles.is_some() || grid.is_some() || (is_grid, self.puzzle) != was {
            self.level = level.unwrap_or(self.level);
            self.tiles = tiles.flatten().filter(|&it| it != self.level_size().0);
            self.grid = grid.flatten().filter(|&it| it != self.level_size().1);
            self.mines = None;
        }
        self.mines = take(fields, "mines")?.unwrap_or(self.mines);
        self.wrap = take(fields, "wrap")?.unwrap_or(self.wrap) && is_grid;
        if let Some(proportions) = take_or_word(fields, "shape", "round")? {
            self.shape = Shape::of(proportions)?;
        }
        if let Some(number) = take_or_word(fields, "patch", "random")? {
            self.patch = number.map_or(Patch::Random, Patch::Number);
        }
        self.no_guess = take(fields, "no_guess")?.unwrap_or(self.no_guess);
        if let Some(name) = take::<Option<String>>(fields, "difficulty")? {
            self.difficulty = name.map(|name| name.parse()).transpose()?;
        }
        self.logic = take(fields, "logic")?.unwrap_or(self.logic);
        ensure!(fields.is_empty(), "a game has no such fields: {fields:?}");
        self.check()?;
        Ok(self)
    }
}
