package dev.heddle.host.input;

/**
 * A key went down or up. A repeat changes nothing. Any thread may make one.
 *
 * @param key the host's own code for the key or button
 * @param down whether it is down now
 */
public record KeyChanged(int key, boolean down) implements InputEvent {}
