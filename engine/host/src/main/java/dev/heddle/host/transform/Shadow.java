package dev.heddle.host.transform;

/**
 * The component with the last transform that an entity and its node exchanged. A side that differs from it has moved.
 * Files hold this record by its name and those of its fields.
 *
 * @param written whether the node has ever been written
 */
record Shadow(Transform transform, boolean written) {}
