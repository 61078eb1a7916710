//! Drawing a layer's sets `a` in proportion to the effort of their units.

use crate::count::run::plan::Plan;

pub(super) struct Urn {
    pub(super) efforts: Vec<f64>,
    pub(super) total: f64,
}

impl Urn {
    pub(super) fn new(plan: &Plan) -> Self {
        let mut efforts = vec![0.0; plan.effort.len()];
        for (a, _) in plan.open.indices() {
            efforts[a] += plan.effort[a];
        }
        Self {
            total: efforts.iter().sum(),
            efforts,
        }
    }

    /// The `a` at this `fraction` of the total effort.
    pub(super) fn draw(&self, fraction: f64) -> usize {
        let (mut left, mut drawn) = (fraction * self.total, 0);
        for (a, &effort) in self.efforts.iter().enumerate() {
            if effort > 0.0 && left >= 0.0 {
                (left, drawn) = (left - effort, a);
            }
        }
        drawn
    }
}
