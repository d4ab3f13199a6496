//! One thread's part of a batch: many drafts at once in lanes where that pays, else one by one.
//! Either way gives the same boards.

use pulp::Arch;

use super::dealer::Dealer;
use super::draft::Draft;
use super::lanes::instructions::quickest_instructions;
use super::lanes::{LANES, Lanes};
use super::request::Request;
use crate::error::{Error, Result};
use crate::graph::tile_set::TileSet;
use crate::graph::{Graph, Tile};
use crate::work::Budget;

/// A sweep costs the same however few lanes are in use, so this many drafts are quicker one by one.
/// A large board takes more sweeps for each stall.
fn few_drafts(graph: &Graph) -> usize {
    (40 + graph.len() / 64).min(LANES / 2)
}

/// The boards that a worker is to deal.
pub(crate) trait Orders {
    /// Where a board goes.
    type Place;

    /// About how many there are.
    fn expected(&self) -> usize;
    /// A board's index in the stream, and its place.
    fn next(&mut self) -> Option<(u64, Self::Place)>;
    fn deliver(&mut self, index: u64, place: &mut Self::Place, mines: &TileSet, start: Tile);
}

/// Deals nothing, and tells so, if lanes are of no use for the request.
pub(crate) fn deal_in_lanes(
    graph: &Graph,
    request: Request,
    orders: impl Orders,
    budget: &mut Budget,
) -> Result<bool> {
    let dealer = Dealer::new(graph, request)?;
    let Some(lanes) = dealer.lanes(quickest_instructions()) else {
        return Ok(false);
    };
    budget.renew()?;
    let mut worker = BatchWorker {
        dealer,
        orders,
        budget,
    };
    worker.deal_in_lanes(lanes).map(|()| true)
}

pub struct BatchWorker<'g, 'b, 'c, O> {
    pub dealer: Dealer<'g>,
    pub orders: O,
    pub budget: &'b mut Budget<'c>,
}

impl<O: Orders> BatchWorker<'_, '_, '_, O> {
    pub fn deal_all(mut self, arch: Arch) -> Result<()> {
        // A request that cannot be met fails on this one, in the time of one board.
        if let Some((index, mut place)) = self.orders.next() {
            self.deal_alone(index, &mut place)?;
        }
        if self.orders.expected() >= 2 * few_drafts(self.dealer.graph())
            && let Some(lanes) = self.dealer.lanes(arch)
        {
            return self.deal_in_lanes(lanes);
        }
        while let Some((index, mut place)) = self.orders.next() {
            self.deal_alone(index, &mut place)?;
        }
        Ok(())
    }

    fn deal_alone(&mut self, index: u64, place: &mut O::Place) -> Result<()> {
        let budget = &mut *self.budget;
        let dealt = budget
            .renew()
            .map_err(Error::advising_patience)
            .and_then(|()| self.dealer.deal(index, budget));
        let (mines, start) = dealt.map_err(|error| naming_board(error, index))?;
        self.orders.deliver(index, place, mines, start);
        Ok(())
    }

    fn deal_in_lanes(&mut self, mut lanes: Lanes) -> Result<()> {
        let (mut drafts, mut places, mut at_rest) = (Vec::new(), Vec::new(), Vec::new());
        while drafts.len() < LANES
            && let Some((index, place)) = self.orders.next()
        {
            let mut draft = Draft::new(self.dealer.graph());
            self.dealer.begin(&mut draft, index)?;
            drafts.push(draft);
            places.push((index, place));
        }
        while drafts.len() > few_drafts(self.dealer.graph()) {
            lanes.advance(&mut drafts, &mut at_rest);
            let mut any_is_done = false;
            for &lane in at_rest.iter().rev() {
                let (draft, (index, place)) = (&mut drafts[lane], &mut places[lane]);
                match self.dealer.go_on_from_lanes(draft, self.budget) {
                    Ok(false) => continue,
                    Ok(true) => self.deliver(*index, draft, place)?,
                    // The time was shared with the other lanes. Only alone can a board overrun it.
                    Err(Error::Timeout(_)) => self.deal_alone(*index, place)?,
                    Err(error) => return Err(naming_board(error, *index)),
                }
                any_is_done = true;
                if let Some((index, place)) = self.orders.next() {
                    self.dealer.begin(draft, index)?;
                    places[lane] = (index, place);
                } else {
                    drafts.swap_remove(lane);
                    places.swap_remove(lane);
                }
            }
            if any_is_done && let Err(Error::Canceled) = self.budget.renew() {
                return Err(Error::Canceled);
            }
        }
        for (mut draft, (index, mut place)) in drafts.into_iter().zip(places) {
            let budget = &mut *self.budget;
            let finished = (budget.renew()).and_then(|()| self.dealer.finish(&mut draft, budget));
            finished.map_err(|error| naming_board(self.dealer.advise(error, &draft), index))?;
            self.deliver(index, &draft, &mut place)?;
        }
        Ok(())
    }

    fn deliver(&mut self, index: u64, draft: &Draft, place: &mut O::Place) -> Result<()> {
        self.dealer.audit(draft)?;
        self.orders.deliver(index, place, &draft.mines, draft.start);
        Ok(())
    }
}

fn naming_board(error: Error, index: u64) -> Error {
    let named = |cause| format!("board {index} was not dealt: {cause}");
    match error {
        Error::Timeout(cause) => Error::Timeout(named(cause)),
        Error::Impossible(cause) => Error::Impossible(named(cause)),
        other => other,
    }
}
