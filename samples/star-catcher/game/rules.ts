/** The game's measures, in pixels and seconds. x is 0 in the middle; y is 0 on the ground and grows upwards. */
export const RULES = {
    width: 960,
    height: 640,
    /** How far above the bottom of the screen the ground lies. */
    groundHeight: 120,
    playerRadius: 28,
    acceleration: 1400,
    /** The share of the player's speed that is lost each second while no key is held. */
    drag: 3,
    maxSpeed: 420,
    jumpSpeed: 900,
    gravity: 2000,
    starRadius: 22,
    starMinY: 90,
    starMaxY: 220,
    /** The time allowed for the first star. Each catch shortens it, down to `minStarSeconds`. */
    starSeconds: 5,
    secondsLostPerStar: 0.15,
    minStarSeconds: 1.5,
    sparkCount: 8,
    sparkRadius: 5,
    sparkSpeed: 260,
    sparkSeconds: 0.45,
};
