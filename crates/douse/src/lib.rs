//! The exact solver for switching games: Lights Out on any board, Berlekamp's row-and-column game, and the same game on
//! finite geometries.
//!
//! A [`Game`] has bulbs with some number of states, and switches that each advance some of them. A [`Puzzle`] adds a
//! board and a [`Goal`]; an [`Input`] reads puzzles from names, files and typed rows. Each question is a function that
//! takes [`Options`] and gives a result with its bounds and its evidence, which implements [`Answer`].
//!
//! ```
//! use douse::{Options, Puzzle, Solution};
//!
//! let puzzle: Puzzle = "010/110/011".parse()?;
//! match douse::solve(&puzzle, &Options::new())? {
//!     Solution::Solved(solved) => {
//!         assert_eq!(solved.plan.to_vec(), [1, 1, 1, 0, 0, 0, 0, 0, 1]);
//!         assert!(solved.proven);
//!     }
//!     Solution::Unsolvable(why) => println!("no plan changes this weighted sum: {:?}", why.certificate),
//! }
//! # Ok::<(), douse::Error>(())
//! ```
//!
//! | Question | Function |
//! |---|---|
//! | The fewest presses, or any plan | [`solve`], [`solve_any`] |
//! | The fewest bulbs left lit | [`reduce`] |
//! | How many plans, and which | [`count`], [`count_fewest`], [`list`] |
//! | Facts of a game | [`info`], [`solvable_boards`], [`export`] |
//! | The hardest board | [`worst`], [`distribution`], [`stuck`] |
//! | Levels of a set difficulty | [`generate`] |
//! | Integer sequences | [`table`] |
//! | Saved results | [`verify`], [`merge`] |
//! | Online judges | [`judge`] |

mod answer;
mod catalogue;
mod checkpoint;
mod coverage;
mod error;
mod factored;
mod files;
mod formats;
mod game;
mod game_builder;
mod games;
mod goal;
mod input;
mod json;
mod machine;
mod merge;
mod options;
mod pattern;
mod puzzle;
mod puzzle_json;
mod quantity;
mod queries;
mod render;
mod session;
mod stored;
mod verify;
mod wording;

pub use answer::{Answer, Output, Saved};
pub use catalogue::Catalogue;
pub use error::{Error, ErrorKind, Result};
pub use game::Game;
pub use game_builder::GameBuilder;
pub use games::Measure;
pub use goal::Goal;
pub use input::{Input, Puzzles};
pub use merge::merge;
pub use options::{Monitor, Options};
pub use pattern::Pattern;
pub use puzzle::Puzzle;
pub use quantity::Quantity;
pub use queries::count::{Count, count, count_fewest};
pub use queries::export::{Export, export};
pub use queries::generate::{Level, generate};
pub use queries::info::{ChaseTable, Info, SolvableBoard, info, solvable_boards};
pub use queries::judge::judge;
pub use queries::list::{ListedPlan, Selection, list};
pub use queries::reduce::{Reduction, reduce};
pub use queries::report::{Evidence, Status};
pub use queries::solve::{Repair, Solution, Solved, Unsolvable, solve, solve_any};
pub use queries::stuck::{Stuck, stuck};
pub use queries::table::{Term, Terms, table};
pub use queries::worst::{Worst, distribution, worst};
pub use render::Style;
pub use stored::StoredResult;
pub use verify::{Verdict, verify, verify_quickly};
