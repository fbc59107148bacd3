package dev.heddle.internal.query;

import dev.heddle.internal.command.CommandExchange;
import dev.heddle.internal.storage.Storage;
import dev.heddle.scheduler.Crew;

/** What all the scopes and queries of one app share. */
public record Workspace(Storage storage, CommandExchange exchange, Crew crew, long seed) {}
