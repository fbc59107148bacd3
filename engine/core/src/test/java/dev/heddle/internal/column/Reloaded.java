package dev.heddle.internal.column;

/** A top-level record, so that another class loader can define it without its enclosing class. */
record Reloaded(int value) {}
