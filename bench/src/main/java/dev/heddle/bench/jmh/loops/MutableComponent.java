package dev.heddle.bench.jmh.loops;

/** Lets one mutable class serve every engine. Neither supertype has a field, so the objects are no larger for it. */
public abstract class MutableComponent extends com.artemis.Component implements com.badlogic.ashley.core.Component {}
