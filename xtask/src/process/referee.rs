//! Tells from what two programs in a dialogue do who is charged for a silence, whose input ends
//! and who must stop. It starts nothing, and reads no clock.

use std::time::Duration;

use super::meter::{Meter, Sample, Wait};
use super::relay::Speaker;
use super::run::{Breach, Run, Stream};

#[derive(Default)]
pub(super) struct Referee {
    /// In the order of [`Speaker`].
    pub(super) sides: [Side; 2],
    /// The samples in a row at which neither side has run or spoken.
    silence: u32,
    /// The samples for which the interactor counts as still replying.
    replying: u32,
    pub(super) stalled: bool,
    /// Whether the solution kept the interactor talking until that ran out of time.
    pub(super) endless: bool,
    pub(super) interactor_ended_first: bool,
}

#[derive(Default)]
pub(super) struct Side {
    meter: Meter,
    pub(super) input_has_ended: bool,
    pub(super) run: Option<Run>,
    /// Whether all that it said has been passed on.
    pub(super) drained: bool,
}

impl Referee {
    pub(super) fn new(meters: [Meter; 2]) -> Self {
        let mut referee = Self::default();
        [referee.sides[0].meter, referee.sides[1].meter] = meters;
        referee
    }

    pub(super) fn end(&mut self, speaker: Speaker, mut run: Run, wall: Duration) {
        let [solution, interactor] = &mut self.sides;
        run.usage.wall = wall;
        if speaker == Speaker::Interactor {
            self.interactor_ended_first = !interactor.input_has_ended;
            solution.input_has_ended = true;
        } else {
            // After a failure the interactor may first finish what it is doing. If it then
            // rejects, the verdict does not hang on which of the two the system ran first.
            interactor.input_has_ended |= run.succeeded() && solution.meter.breach().is_none();
        }
        self.sides[speaker as usize].run = Some(run);
    }

    /// Takes in a look at both sides, and how many bytes each has said since the last.
    pub(super) fn sample(&mut self, wall: Duration, samples: [Sample; 2], fresh: [usize; 2]) {
        /// After this long a silence, nobody is merely waiting for a relay.
        const SETTLED: u32 = 5;
        /// After this long, two programs that are both blocked on a pipe will stay so.
        const STALLED: u32 = 50;
        /// An interactor that spoke this recently has not hung.
        const RECENT: u32 = 100;

        let [solution, interactor] = &mut self.sides;
        let lively = fresh != [0; 2] || samples.iter().any(|it| it.asleep == Some(false));
        self.silence = if lively { 0 } else { self.silence + 1 };
        self.replying = match fresh[1] {
            0 => self.replying.saturating_sub(1),
            _ => RECENT,
        };

        let waits = samples.map(|sample| sample.wait);
        if solution.run.is_some() && solution.drained && !lively && waits[1] != Wait::Sleep {
            interactor.input_has_ended = true;
        }
        let both_run = solution.run.is_none() && interactor.run.is_none();
        let settled = self.silence >= SETTLED;
        let both_wait = both_run && settled && !waits.contains(&Wait::Sleep);
        if both_wait && interactor.drained {
            solution.input_has_ended = true;
        }
        // A silence is the solution's, unless the interactor is seen to sleep or is alone.
        let is_interactors = waits[1] == Wait::Sleep || solution.run.is_some();
        let was_stopped = solution.meter.breach().is_some();
        solution.record(wall, samples[0], fresh[0], settled && !is_interactors);
        interactor.record(wall, samples[1], fresh[1], settled && is_interactors);
        if self.silence >= STALLED && waits == [Wait::Pipe; 2] {
            solution.meter.declare(Breach::Asleep);
        }
        let out_of_time = |side: &Side| side.meter.breach().is_some_and(Breach::is_of_time);
        if both_run && !was_stopped {
            self.stalled = both_wait && out_of_time(solution);
        }
        // A solution that failed may have left it a pipe full of questions.
        let ended_well = solution.run.as_ref().is_some_and(Run::succeeded);
        let is_replying = interactor.run.is_none() && self.replying > 0;
        if out_of_time(interactor) && is_replying && !ended_well {
            self.endless = true;
            if solution.run.is_none() {
                solution.meter.declare(Breach::Clock);
            }
        }
    }
}

impl Side {
    pub(super) fn must_stop(&self) -> bool {
        self.run.is_none() && self.meter.breach().is_some()
    }

    /// Sleep is free while it is spent waiting for the other side.
    fn record(&mut self, wall: Duration, mut sample: Sample, bytes: usize, is_awaited: bool) {
        self.meter.count_output(Stream::Stdout, bytes);
        if self.run.is_none() {
            let charged = is_awaited || sample.wait == Wait::Sleep;
            sample.asleep = sample.asleep.map(|asleep| asleep && charged);
            self.meter.record(wall, sample);
        }
    }

    /// Joins what the samples showed to the system's totals.
    pub(super) fn finish(&mut self, last_bytes: usize) -> Run {
        let run = self.run.take().expect("both sides have ended");
        self.meter.count_output(Stream::Stdout, last_bytes);
        let seen = self.meter.finish(run.ending, run.usage);
        Run {
            breach: seen.breach.or(run.breach),
            stderr: run.stderr,
            ..seen
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::meter::SAMPLE_INTERVAL;
    use super::super::{Ending, Program, Usage};
    use super::Speaker::{Interactor, Solution};
    use super::Wait::{Pipe, Sleep};
    use super::*;
    use crate::limits::Limits;

    /// The solution has one second, and the interactor five.
    fn referee() -> Referee {
        Referee::new([1, 5].map(|seconds| {
            let (time, memory_bytes) = (Duration::from_secs(seconds), 1);
            Meter::new(&Program::default().within(Limits { time, memory_bytes }))
        }))
    }

    /// Who must stop first and after how many samples, while both wait so and say that much.
    fn stopped(referee: &mut Referee, waits: [Wait; 2], bytes: usize) -> ([bool; 2], u32) {
        let samples = waits.map(|wait| Sample {
            asleep: Some(true),
            wait,
            ..Sample::default()
        });
        let stop = |count| {
            referee.sample(SAMPLE_INTERVAL * count, samples, [bytes; 2]);
            let stops = referee.sides.each_ref().map(Side::must_stop);
            stops.contains(&true).then_some((stops, count))
        };
        (1..).find_map(stop).unwrap()
    }

    fn end(referee: &mut Referee, speaker: Speaker, code: i32) {
        let run = Meter::default().finish(Ending::Code(code), Usage::default());
        referee.end(speaker, run, Duration::ZERO);
    }

    #[test]
    fn a_silence_is_charged_to_the_side_that_keeps_the_other_waiting() {
        for (waits, bytes, stops, stalled, endless) in [
            ([Pipe, Pipe], 0, ([true, false], 50), true, false),
            ([Wait::Unknown; 2], 0, ([true, false], 105), true, false),
            ([Sleep, Pipe], 0, ([true, false], 101), false, false),
            ([Pipe, Sleep], 0, ([false, true], 501), false, false),
            ([Pipe, Sleep], 1, ([true, true], 501), false, true),
        ] {
            let mut referee = referee();
            assert_eq!(stopped(&mut referee, waits, bytes), stops, "{waits:?}");
            assert_eq!((referee.stalled, referee.endless), (stalled, endless));
        }
    }

    #[test]
    fn the_interactor_ends_first_unless_it_has_seen_its_input_end() {
        for (code, waits_to_hear, is_first) in
            [(0, false, false), (1, false, true), (1, true, false)]
        {
            let mut referee = referee();
            end(&mut referee, Solution, code);
            referee.sides[0].drained = true;
            if waits_to_hear {
                referee.sample(SAMPLE_INTERVAL, [Sample::default(); 2], [0; 2]);
            }
            end(&mut referee, Interactor, 1);
            assert_eq!(referee.interactor_ended_first, is_first);
        }
    }

    #[test]
    fn an_interactor_that_closes_its_output_and_waits_ends_the_solutions_input() {
        for is_closed in [false, true] {
            let mut referee = referee();
            referee.sides[1].drained = is_closed;
            stopped(&mut referee, [Pipe; 2], 0);
            assert_eq!(referee.sides[0].input_has_ended, is_closed);
        }
    }
}
