//! Shares the expansions of one search between the level's workers.
//!
//! A state stays in the process that made it, and that process expands it. Each worker goes through its own part of the
//! announced states at its own pace. The search gets the results in its own order, so it cannot tell how many workers
//! there were. A worker that has too few states takes some over from the one that has most.

use std::time::{Duration, Instant};

use pargate_solver::{Expansion, Move};

use super::handover::{DIFFERS, KeyHash, RouteTree, key_hash};
use super::lane::{Activity, Lane};
use super::notes::Notes;
use super::pace::Pace;
use super::routes::{Route, Routes};
use super::state::State;
use super::tasks::{Sequence, Tasks};
use crate::process::HostError;
use crate::protocol::{Reply, Request};
use crate::workers::{Answer, MAIN, Workers};

/// Nothing is handed over while the surplus is at most a worker's fair share of the tasks divided by this. A smaller
/// one is not worth the replay.
const TOLERATED_SURPLUS_DIVISOR: usize = 6;

pub(super) struct Dispatcher {
    lanes: Vec<Lane>,
    tasks: Tasks,
    routes: Routes,
    /// The state that the search starts from.
    root: (Route, KeyHash),
    /// The number of states in the last announcement.
    announced: usize,
    /// What a helper needs to join. This is `None` if none may.
    invitation: Option<Invitation>,
    /// The most moves to ask for in one request.
    max_moves: usize,
    /// The number of moves for each state, in the last request.
    moves_per_state: usize,
    /// The number of expansions for each state, in the last handover.
    handover_cost: usize,
    pace: Pace,
}

pub(super) struct Invitation {
    /// The `play` request whose last state is the root.
    pub request: Vec<u8>,
    /// Whether a state must have the same key in every process. In an audit, its key may include a random id.
    pub compares_keys: bool,
}

impl Dispatcher {
    /// Starts with the main process's reply to `play`, whose lists have been checked. Returns the moves from
    /// `root_place` on.
    pub fn new(
        mut reply: Reply,
        root_place: usize,
        max_moves: usize,
        invitation: Option<Invitation>,
    ) -> (Self, Vec<Move<State>>) {
        let mut routes = Routes::new(invitation.is_some());
        let main = Lane::new(MAIN, Activity::Idle);
        let mut route = Route::EMPTY;
        reply.won.sort_unstable();
        let count = reply.keys.len();
        let add_move = |place| {
            let played = main.slots.add_move(&mut reply, place, &mut routes, route);
            route = played.next.route;
            played
        };
        let played = Vec::from_iter((0..count).map(add_move)).split_off(root_place);
        main.slots.set_root(&played[0].next.home);
        let dispatcher = Self {
            lanes: vec![main],
            tasks: Tasks::default(),
            routes,
            root: (played[0].next.route, key_hash(played[0].next.key())),
            announced: 0,
            invitation,
            max_moves,
            moves_per_state: 1,
            handover_cost: 1,
            pace: Pace::new(),
        };
        (dispatcher, played)
    }

    pub fn bytes(&self) -> u64 {
        self.routes.bytes()
    }

    pub fn announce(&mut self, upcoming: &mut dyn Iterator<Item = (&State, Option<u32>)>) {
        if self.invitation.is_some() {
            self.announced = upcoming.map(|(state, paid)| self.add_task(state, paid)).count();
        }
    }

    fn compares_keys(&self) -> bool {
        self.invitation.as_ref().is_some_and(|invitation| invitation.compares_keys)
    }

    fn add_task(&mut self, state: &State, paid: Option<u32>) -> Sequence {
        let sequence = self.tasks.push(state, paid);
        self.lanes[state.home.worker()].queue.push_back(sequence);
        sequence
    }

    /// Returns the moves of each state. Without helpers, an error's `at` is an index into `states`.
    pub fn expand(
        &mut self,
        workers: &mut Workers,
        notes: &mut Notes,
        states: &[State],
        paid: &[Option<u32>],
    ) -> Result<Vec<Expansion<State>>, HostError> {
        let mut end = self.tasks.first();
        for (state, &paid) in states.iter().zip(paid) {
            end = self.tasks.skip_to(end, state).unwrap_or_else(|| self.add_task(state, paid)) + 1;
        }
        let mut expansions = Vec::with_capacity(states.len());
        loop {
            self.invite_helper(workers, notes);
            self.keep_busy(workers, notes, end)?;
            expansions.extend(self.tasks.take_done(end));
            if self.tasks.first() == end {
                return Ok(expansions);
            }
            let started = Instant::now();
            let answer = workers.answer(true).expect("a task that is not done has a worker");
            let is_stalled = !self.lanes.iter().any(Lane::is_expanding);
            self.pace.record_wait(started.elapsed(), is_stalled);
            self.absorb(workers, notes, answer)?;
        }
    }

    fn invite_helper(&mut self, workers: &mut Workers, notes: &Notes) {
        let helper = self.lanes.len();
        let has_enough_work = self.tasks.len() > helper && self.pace.is_worth_sharing(self.tasks.len() / helper);
        let is_wanted = has_enough_work && notes.allows_helpers() && (helper == 1 || self.pace.is_held_up_by_workers());
        let Some(invitation) = self.invitation.as_ref().filter(|_| is_wanted && workers.reserve_helper(helper)) else {
            return;
        };
        workers.send_first(helper, invitation.request.clone());
        self.lanes.push(Lane::new(helper, Activity::Joining));
        self.pace.record_join();
    }

    /// Takes in the answers that have come, and gives each idle worker something to do. A worker that is alone does the
    /// tasks before `end` at once, since the gate would only wait for it.
    fn keep_busy(&mut self, workers: &mut Workers, notes: &mut Notes, end: Sequence) -> Result<(), HostError> {
        if self.lanes.len() == 1 {
            let Some(request) = self.next_request(MAIN, usize::MAX, end, workers, notes) else { return Ok(()) };
            let started = Instant::now();
            let reply = workers.process(MAIN).ask_line(&request);
            return self.absorb(workers, notes, Answer { worker: MAIN, reply, time: started.elapsed() });
        }
        while let Some(answer) = workers.answer(false) {
            self.absorb(workers, notes, answer)?;
        }
        let count = self.pace.states_per_request().min(self.max_moves / self.moves_per_state).max(1);
        for worker in 0..self.lanes.len() {
            if self.lanes[worker].is_idle()
                && !self.take_over(worker, workers, notes)
                && let Some(request) = self.next_request(worker, count, Sequence::MAX, workers, notes)
            {
                workers.send(worker, move |process| process.ask_line(&request));
            }
        }
        Ok(())
    }

    /// Takes up to `count` tasks before `end` off a worker's queue, and returns the request for them if there are any.
    fn next_request(
        &mut self,
        worker: usize,
        count: usize,
        end: Sequence,
        workers: &Workers,
        notes: &mut Notes,
    ) -> Option<Vec<u8>> {
        let lane = &mut self.lanes[worker];
        let mut begun = Vec::new();
        let mut slots = Vec::new();
        let mut paid = Vec::new();
        while begun.len() < count
            && let Some(sequence) = lane.queue.front().copied().filter(|&task| task < end)
        {
            lane.queue.pop_front();
            let Some(task) = self.tasks.get(sequence) else { continue };
            begun.push((sequence, task.route, task.paid.is_some()));
            slots.push(task.slot());
            paid.push(task.paid);
        }
        lane.first_allowed = begun.last()?.0;
        lane.activity = Activity::Expanding(begun);
        let keep = lane.slots.take_keep();
        let timed = notes.times_next_request(&workers.usage);
        let compare = notes.compares_keys;
        Some(Request::Expand { keep: &keep, slots: &slots, paid: &paid, compare, timed, only: &[] }.to_line())
    }

    /// Has an idle worker take over states from the busiest one, if that pays. Returns whether it does.
    fn take_over(&mut self, thief: usize, workers: &mut Workers, notes: &Notes) -> bool {
        let holders = (0..self.lanes.len()).filter(|&it| !matches!(self.lanes[it].activity, Activity::TakingOver(..)));
        let victim = holders.max_by_key(|&worker| self.lanes[worker].load()).unwrap_or(thief);
        let surplus = self.lanes[victim].load() - self.lanes[thief].load();
        let is_small = surplus <= self.tasks.len().max(self.announced) / self.lanes.len() / TOLERATED_SURPLUS_DIVISOR;
        if is_small || !self.pace.is_worth_sharing(surplus) {
            return false;
        }
        // Each state moves one task, and costs the thief the expansions on its route.
        let count = (surplus / (2 + self.handover_cost)).clamp(1, self.max_moves.div_ceil(self.moves_per_state));
        let first_allowed = self.lanes[thief].first_allowed;
        let mut given = self.lanes[victim].give_up(count, first_allowed);
        let mut states = Vec::new();
        given.retain(|&task| self.tasks.get(task).map(|task| states.push((task.route, task.key_hash))).is_some());
        let Some(tree) = RouteTree::new(&self.routes, self.root.0, &states) else {
            self.lanes[victim].accept(&given);
            return false;
        };
        let compares_keys = self.compares_keys();
        let lane = &mut self.lanes[thief];
        lane.accept(&given);
        let (handover, homes) = tree.plan(&self.routes, &lane.slots, compares_keys);
        self.handover_cost = tree.expansions().div_ceil(states.len());
        lane.activity = Activity::TakingOver(given, homes);
        let names_moves = notes.has_built_in_host;
        workers.send(thief, move |process| handover.run(process, names_moves));
        true
    }

    fn absorb(&mut self, workers: &mut Workers, notes: &mut Notes, answer: Answer) -> Result<(), HostError> {
        let Answer { worker, reply, time } = answer;
        let mut reply = reply?;
        let absorbed = match std::mem::replace(&mut self.lanes[worker].activity, Activity::Idle) {
            Activity::Idle => unreachable!("an idle worker has no request to answer"),
            Activity::Joining => self.absorb_root(worker, &reply),
            Activity::Expanding(begun) => notes.read(&mut reply, &workers.usage).and_then(|()| {
                if self.lanes.len() > 1 && !notes.allows_helpers() {
                    return Err(DIFFERS);
                }
                self.absorb_expansions(worker, reply, &begun, time)
            }),
            Activity::TakingOver(tasks, homes) => {
                for (task, home) in tasks.into_iter().zip(homes.of_states) {
                    if let Some(task) = self.tasks.get(task) {
                        task.new_home = Some(home);
                    }
                }
                Ok(())
            }
        };
        absorbed.map_err(|why| workers.process(worker).protocol_error(why))
    }

    fn absorb_root(&mut self, helper: usize, reply: &Reply) -> Result<(), &'static str> {
        let root_place = reply.state_count().and_then(|count| count.checked_sub(1)).ok_or(DIFFERS)?;
        if self.compares_keys() && key_hash(reply.keys.get(root_place)) != self.root.1 {
            return Err(DIFFERS);
        }
        let slots = &self.lanes[helper].slots;
        slots.set_root(&slots.hold(root_place));
        Ok(())
    }

    fn absorb_expansions(
        &mut self,
        worker: usize,
        mut reply: Reply,
        begun: &[(Sequence, Route, bool)],
        time: Duration,
    ) -> Result<(), &'static str> {
        reply.check_expansions(begun.len())?;
        reply.won.sort_unstable();
        let counts = std::mem::take(&mut reply.counts);
        let mut omitted = std::mem::take(&mut reply.omitted);
        omitted.resize(counts.len(), 0);
        self.pace.record_request(begun.len(), time);
        let moves = reply.keys.len() + omitted.iter().map(|&count| count as usize).sum::<usize>();
        self.moves_per_state = moves.div_ceil(begun.len()).max(1);
        let slots = &self.lanes[worker].slots;
        let mut places = 0..;
        for ((&(sequence, route, may_omit), count), omitted) in begun.iter().zip(counts).zip(omitted) {
            if omitted > 0 && !may_omit {
                return Err("no move may be omitted where `paid` is null");
            }
            let add_move = |place| slots.add_move(&mut reply, place, &mut self.routes, route);
            let moves = places.by_ref().take(count).map(add_move).collect();
            if let Some(task) = self.tasks.get(sequence) {
                task.expansion = Some(Expansion { moves, omitted });
            }
        }
        Ok(())
    }
}
