//! What is kept about the moves that the 1994 game lacks. Under rules without them it never changes.

/// How he holds himself. In any but the first his 1994 state rests at standing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Stance {
    /// Standing, running or in the air.
    #[default]
    Upright,
    Crouching,
    Climbing,
    Swimming,
}

/// How a kick in the air has bounced him.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bounce {
    Plain,
    Timed,
}

/// A kick in the air, for as long as his foot is out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foot {
    /// Steps since it went out.
    pub age: u32,
    /// Steps for which it stays out without the key.
    pub steps_left: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AirKickState {
    pub foot: Option<Foot>,
    /// The last bounce, until he lands or kicks afresh, and the steps since.
    pub bounce: Option<(Bounce, u32)>,
    /// The ids of those that the kick has struck. After a bounce their touch does him no harm.
    pub struck: Vec<u32>,
    /// Whether the key has been held since a kick in the air, and so starts none on the ground.
    pub is_key_spent: bool,
}

/// How a jump or a fall differs from an ordinary one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arc {
    /// Whether he was sent up to a certain height, and has not landed since.
    pub is_launched: bool,
    /// The pixels of that height which his speed alone would not reach.
    pub lift: i32,
    /// How many moves' worth of gravity he has had beyond the usual.
    pub extra_pull: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SwimState {
    /// Right and down, in sixteenths of a pixel.
    pub speed: (i32, i32),
    /// Steps until he can make another stroke.
    pub stroke_steps: u32,
    /// Steps for which his head has been under.
    pub steps_under: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moves {
    pub stance: Stance,
    pub air_kick: AirKickState,
    pub arc: Arc,
    /// Moves in the air for which he keeps the speed that he was flung with.
    pub flung: u32,
    pub swim: SwimState,
    /// Steps for which he has held Up or Down and done nothing else.
    pub looking: u32,
}
