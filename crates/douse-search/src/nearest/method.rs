//! The methods by name.

use douse_algebra::Refusal;

/// Each method's name, which [`Run::method`](crate::run::Run::method) forces it by, and what it does.
pub const METHODS: &[(&str, &str)] = &[
    ("walk", "weighs every word in turn"),
    ("transform", "scores every word with fast transforms, and with symmetry when there are two states"),
    ("quarters", "pairs the light words of four interleaved quarters, such as the sublattices of a grid (two states)"),
    ("parts", "searches each independent part by itself"),
    ("syndromes", "meets in the middle among the syndromes, when there are few checks"),
    ("trellis", "dynamic programming along the places, when the wiring is a narrow band"),
    ("information-sets", "lists the words that are light on disjoint information sets, until the bounds meet"),
];

/// The methods, in the order of [`METHODS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Walk,
    Transform,
    Quarters,
    Parts,
    Syndromes,
    Trellis,
    InformationSets,
}

impl Method {
    pub const ALL: [Self; METHODS.len()] = [
        Self::Walk,
        Self::Transform,
        Self::Quarters,
        Self::Parts,
        Self::Syndromes,
        Self::Trellis,
        Self::InformationSets,
    ];

    pub fn name(self) -> &'static str {
        METHODS[self as usize].0
    }

    pub fn named(name: &str) -> Result<Self, Refusal> {
        Self::ALL.into_iter().find(|method| method.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Refusal::Unsupported(format!("no search for the lightest word is called `{name}`; the methods are {names}"))
        })
    }

    /// The refusal of this method, with a reason that follows "because".
    pub fn does_not_apply(self, reason: &str) -> Refusal {
        Refusal::Unsupported(format!("the method `{}` does not apply, because {reason}", self.name()))
    }
}
