package dev.heddle.host.input;

/**
 * A change of a key or an action. An {@link InputHost} reports these, and they can also be sent through the inbox or
 * triggered like any event. Any thread may make one. It may gain subtypes, so give a switch over it a default.
 */
public sealed interface InputEvent permits KeyChanged, ActionChanged {}
