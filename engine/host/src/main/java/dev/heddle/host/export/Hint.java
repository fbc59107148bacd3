package dev.heddle.host.export;

/** How an editor should offer a property. Heddle never acts on it. Any thread may use it, and it may gain constants. */
public enum Hint {
    /** One of the choices in the hint text, as in "Axe,Bow". */
    ENUMERATION,
    /** Any number of the choices in the hint text. */
    FLAGS,
    /** A number within the bounds in the hint text, as in "0,100". */
    RANGE,
    /** The path of a file that matches the hint text, as in "*.png". */
    FILE,
    /** Text of several lines. */
    MULTILINE
}
