package dev.heddle.model;

import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.ReadResource;
import dev.heddle.Row;
import dev.heddle.Spawner;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.WriteResource;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.Style;
import dev.heddle.model.AppSpec.Use;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Passes a script's calls on to the engine's public API. */
record EngineHandles(SystemSetup system) implements Handles {
    @Override
    public Rows query(QuerySpec spec) {
        Query query = system.query();
        Map<Kind, Read<Object>> handles = new EnumMap<>(Kind.class);
        spec.uses().forEach(use -> handles.put(use.kind(), declare(query, use)));
        filter(spec.with(), query::with);
        filter(spec.without(), query::without);
        filter(spec.withAny(), query::withAny);
        filter(spec.changed(), query::changed);
        spec.added().forEach(kind -> query.added(kind.type()));
        return new EngineRows(query, handles);
    }

    private static Read<Object> declare(Query query, Use use) {
        Class<Object> type = use.kind().type();
        if (use.writes()) {
            return use.optional() ? query.writeOptional(type) : query.write(type);
        }
        return use.optional() ? query.readOptional(type) : query.read(type);
    }

    private static void filter(List<Kind> kinds, Consumer<Class<?>[]> term) {
        if (!kinds.isEmpty()) {
            term.accept(typesOf(kinds));
        }
    }

    private static Class<?>[] typesOf(List<Kind> kinds) {
        return kinds.stream().map(Kind::type).toArray(Class<?>[]::new);
    }

    @Override
    public Resource resource(Kind kind, boolean writes) {
        ReadResource<Object> handle = writes ? system.writeResource(kind.type()) : system.readResource(kind.type());
        return new Resource() {
            @Override
            public Sighting look() {
                return new Sighting(
                        handle.find().orElse(null), handle.isAdded(), handle.isChanged(), handle.isRemoved());
            }

            @Override
            public void set(Object value) {
                ((WriteResource<Object>) handle).set(value);
            }
        };
    }

    @Override
    public Consumer<Command> commands() {
        Commands commands = system.commands();
        return command -> recordInto(commands, command);
    }

    @Override
    public Function<Command, Entity> spawner() {
        Spawner spawner = system.spawner();
        return command -> spawner.spawn(command.values());
    }

    private static void recordInto(Commands commands, Command command) {
        switch (command.verb()) {
            case SPAWN -> commands.spawn(command.values());
            case DESPAWN -> commands.despawn(command.target());
            case INSERT -> commands.insert(command.target(), command.values());
            case REMOVE -> commands.remove(command.target(), typesOf(command.kinds()));
            case TRIGGER -> commands.trigger(command.signal());
            case INSERT_RESOURCE -> commands.insertResource(command.values()[0]);
            case REMOVE_RESOURCE ->
                commands.removeResource(command.kinds().get(0).type());
            case SPAWN_WITH_ID -> throw new IllegalArgumentException("That takes a spawner.");
        }
    }

    private record EngineRows(Query query, Map<Kind, Read<Object>> handles) implements Rows {
        @Override
        public int count() {
            return query.count();
        }

        @Override
        public Cursor get(Entity entity) {
            Row row = query.get(entity);
            return row == null ? null : new EngineCursor(row, handles);
        }

        @Override
        public List<Long> visit(Style style, ToLongFunction<Cursor> body) {
            Function<Row, Long> visit = row -> body.applyAsLong(new EngineCursor(row, handles));
            List<Long> results = new ArrayList<>();
            switch (style) {
                case FOR_EACH -> query.forEach(row -> results.add(visit.apply(row)));
                case ITERATOR -> {
                    for (Row row : query) {
                        results.add(visit.apply(row));
                    }
                }
                case PARALLEL -> {
                    Queue<Long> unordered = new ConcurrentLinkedQueue<>();
                    query.parallelForEach(row -> unordered.add(visit.apply(row)));
                    unordered.stream().sorted().forEachOrdered(results::add);
                }
                case PARALLEL_COLLECT ->
                    results.addAll(query.parallelCollect(Collectors.mapping(visit, Collectors.toList())));
            }
            return results;
        }
    }

    private record EngineCursor(Row row, Map<Kind, Read<Object>> handles) implements Cursor {
        @Override
        public Entity entity() {
            return row.entity();
        }

        @Override
        public Object get(Kind kind) {
            return handles.get(kind).has(row) ? handles.get(kind).get(row) : null;
        }

        @Override
        public void set(Kind kind, Object value) {
            ((Write<Object>) handles.get(kind)).set(row, value);
        }

        @Override
        public boolean setIfDifferent(Kind kind, Object value) {
            return ((Write<Object>) handles.get(kind)).setIfDifferent(row, value);
        }

        @Override
        public void record(Command command) {
            recordInto(row.commands(), command);
        }
    }
}
