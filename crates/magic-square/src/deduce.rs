//! The equations solved one unknown at a time, as a person would. This is what finds a
//! contradiction, and what an explanation shows.
//!
//! Lines alone get stuck, so three consequences of them are used too: the line sum is three times
//! the centre; the centre is the mean of opposite cells; and a corner is the mean of the two side
//! cells that do not touch it. Together they fill every cell that the equations fix.

use crate::contradiction::Contradiction;
use crate::grid::Cell::{self, *};
use crate::grid::{Line, Values, BLANK};

/// Each corner, then the two side cells whose mean it is.
const CORNERS: [[Cell; 3]; 4] = [
    [TopLeft, MiddleRight, BottomMiddle],
    [TopRight, MiddleLeft, BottomMiddle],
    [BottomLeft, TopMiddle, MiddleRight],
    [BottomRight, TopMiddle, MiddleLeft],
];

/// One inference, with the values that it uses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    SumFromLine {
        line: Line,
        values: [i64; 3],
    },
    SumFromCentre {
        centre: i64,
    },
    CentreFromSum {
        sum: i64,
    },
    RestOfLine {
        cell: Cell,
        line: Line,
        sum: i64,
        others: [i64; 2],
    },
    /// The centre from opposite cells, or a corner from its two side cells.
    Mean {
        cell: Cell,
        of: [Cell; 2],
        values: [i64; 2],
    },
    /// A side cell from the corner and the other side cell; the values are in that order.
    SideFromCorner {
        cell: Cell,
        corner: Cell,
        other: Cell,
        values: [i64; 2],
    },
}

/// What is known so far.
struct Knowledge {
    values: Values,
    sum: Option<i64>,
}

/// Fills every cell that the equations fix, telling `report` each step before taking it.
pub(crate) fn deduce(
    values: Values,
    mut report: impl FnMut(Step),
) -> Result<Values, Contradiction> {
    let mut knowledge = Knowledge { values, sum: None };
    while let Some(step) = knowledge.next_step() {
        report(step);
        knowledge.take(step)?;
        knowledge.check_lines()?;
    }
    knowledge.check_corners()?;
    Ok(knowledge.values)
}

impl Knowledge {
    /// The plainest inference that tells something new.
    fn next_step(&self) -> Option<Step> {
        let centre = self.all([Centre]);
        let plain = match self.sum {
            None => (self.full_lines().next())
                .map(|(line, values)| Step::SumFromLine { line, values })
                .or(centre.map(|[centre]| Step::SumFromCentre { centre }))
                .or_else(|| self.centre_from_opposites()),
            Some(sum) => (Line::ALL.into_iter())
                .find_map(|line| self.rest_of_line(line, sum))
                .or(centre.is_none().then_some(Step::CentreFromSum { sum })),
        };
        plain.or_else(|| CORNERS.into_iter().find_map(|cells| self.by_corner(cells)))
    }

    fn rest_of_line(&self, line: Line, sum: i64) -> Option<Step> {
        let (cell, _, others) = self.sole_blank(line.cells())?;
        Some(Step::RestOfLine {
            cell,
            line,
            sum,
            others,
        })
    }

    fn centre_from_opposites(&self) -> Option<Step> {
        let gaps = Line::ALL.map(|line| self.sole_blank(line.cells()));
        let (cell, of, values) = gaps.into_iter().flatten().find(|gap| gap.0 == Centre)?;
        Some(Step::Mean { cell, of, values })
    }

    fn by_corner(&self, cells: [Cell; 3]) -> Option<Step> {
        Some(match self.sole_blank(cells)? {
            (cell, of, values) if cell == cells[0] => Step::Mean { cell, of, values },
            (cell, [corner, other], values) => Step::SideFromCorner {
                cell,
                corner,
                other,
                values,
            },
        })
    }

    fn take(&mut self, step: Step) -> Result<(), Contradiction> {
        match step {
            Step::SumFromLine { values, .. } => self.sum = Some(values.iter().sum()),
            Step::SumFromCentre { centre } => self.sum = Some(3 * centre),
            Step::CentreFromSum { sum } => self.fill(Centre, sum, 3)?,
            Step::RestOfLine {
                cell,
                sum,
                others: [x, y],
                ..
            } => self.fill(cell, sum - x - y, 1)?,
            Step::Mean {
                cell,
                values: [x, y],
                ..
            } => self.fill(cell, x + y, 2)?,
            Step::SideFromCorner {
                cell,
                values: [x, y],
                ..
            } => self.fill(cell, 2 * x - y, 1)?,
        }
        Ok(())
    }

    fn fill(&mut self, cell: Cell, numerator: i64, denominator: i64) -> Result<(), Contradiction> {
        if numerator % denominator != 0 {
            return Err(Contradiction::Fraction {
                cell,
                numerator: numerator.unsigned_abs(),
                denominator: denominator.unsigned_abs(),
            });
        }
        let value = numerator / denominator;
        if value < 1 {
            return Err(Contradiction::BelowOne { cell, value });
        }
        self.values[cell as usize] = value;
        Ok(())
    }

    fn check_lines(&self) -> Result<(), Contradiction> {
        let total = |values: [i64; 3]| values.iter().sum::<i64>().unsigned_abs();
        let mut sums = self
            .full_lines()
            .map(|(line, values)| (line, total(values)));
        let Some((line, sum)) = sums.next() else {
            return Ok(());
        };
        if let Some((other, its_sum)) = sums.find(|&(_, its_sum)| its_sum != sum) {
            let (lines, sums) = ([line, other], [sum, its_sum]);
            return Err(Contradiction::LinesDisagree { lines, sums });
        }
        match self.all([Centre]).map(|[centre]| centre.unsigned_abs()) {
            Some(centre) if 3 * centre != sum => {
                Err(Contradiction::LineAndCentreDisagree { line, sum, centre })
            }
            _ => Ok(()),
        }
    }

    fn check_corners(&self) -> Result<(), Contradiction> {
        for cells in CORNERS {
            if let Some(values) = self.all(cells).filter(|[corner, x, y]| 2 * corner != x + y) {
                let values = values.map(i64::unsigned_abs);
                return Err(Contradiction::CornerAndSidesDisagree { cells, values });
            }
        }
        Ok(())
    }

    fn full_lines(&self) -> impl Iterator<Item = (Line, [i64; 3])> + '_ {
        let with_values = |line: Line| Some((line, self.all(line.cells())?));
        Line::ALL.into_iter().filter_map(with_values)
    }

    /// The values of `cells`, unless one is blank.
    fn all<const N: usize>(&self, cells: [Cell; N]) -> Option<[i64; N]> {
        let values = cells.map(|cell| self.values[cell as usize]);
        (!values.contains(&BLANK)).then_some(values)
    }

    /// If just one of three cells is blank: that cell, the other two, and their values.
    fn sole_blank(&self, [x, y, z]: [Cell; 3]) -> Option<(Cell, [Cell; 2], [i64; 2])> {
        let (cell, others) = [(x, [y, z]), (y, [x, z]), (z, [x, y])]
            .into_iter()
            .find(|&(cell, _)| self.values[cell as usize] == BLANK)?;
        Some((cell, others, self.all(others)?))
    }
}
