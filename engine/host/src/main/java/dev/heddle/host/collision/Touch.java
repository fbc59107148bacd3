package dev.heddle.host.collision;

import dev.heddle.Entity;

/** A host's report, as of entities. Logs hold this record by its name and those of its fields. */
record Touch(Entity first, Entity second, boolean starts) {}
