package dev.heddle;

/**
 * The message that a closing app writes, once, just before its final run of {@link Stage#LAST}. Any thread may hold
 * one.
 */
public record AppExit() {}
