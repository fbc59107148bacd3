package dev.heddle.host.scene;

/**
 * The marker of an entity that outlives its node. When the host detaches or destroys the node, the entity loses only
 * its reference, name, groups, the components whose types {@link SceneMirror#withMarker} names, and its links to other
 * nodes' entities. A despawn still takes it. Any thread may hold one.
 */
public record Protected() {}
