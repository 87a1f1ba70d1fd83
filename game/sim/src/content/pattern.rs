//! Bullet patterns, flattened so that a weapon's place in one is a number.

use voxcade_defs::{Pattern, PatternStep};

pub enum Instruction {
    /// Any step but a repeat.
    Step(Box<PatternStep>),
    /// Starts a repeat of so many rounds.
    Open(u32),
    /// Goes back to this instruction while rounds are left.
    Close(u32),
}

pub struct Program {
    pub instructions: Vec<Instruction>,
    pub scaled: bool,
}

impl Program {
    pub fn new(pattern: Pattern) -> Self {
        let mut program = Self { instructions: Vec::new(), scaled: pattern.scaled };
        program.add(pattern.steps);
        program
    }

    fn add(&mut self, steps: Vec<PatternStep>) {
        for step in steps {
            match step.repeat {
                None => self.instructions.push(Instruction::Step(Box::new(step))),
                Some(0) => {}
                Some(rounds) => {
                    self.instructions.push(Instruction::Open(rounds));
                    let start = self.instructions.len() as u32;
                    self.add(step.steps);
                    self.instructions.push(Instruction::Close(start));
                }
            }
        }
    }
}
