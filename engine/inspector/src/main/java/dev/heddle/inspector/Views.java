package dev.heddle.inspector;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.Sources;
import dev.heddle.World;
import dev.heddle.hierarchy.Parent;
import dev.heddle.inspect.Inspect;
import dev.heddle.time.Time;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The small readings of a world: what it holds as a whole, and one entity. Any thread that has a world may use it. */
final class Views {
    private static final int MOST_LINES = 60;
    private static final int MOST_TABLES = 200;
    private static final int MOST_LINKS = 20;

    /** A relation's sources can only be listed all at once. */
    private static final int MOST_SOURCES_LISTED = 10_000;

    private final Map<Class<?>, List<String>> relationFields = new ConcurrentHashMap<>();

    Object overview(World world) {
        List<Inspect.TypeInfo> types = Inspect.types(world);
        List<Class<?>> classes =
                types.stream().<Class<?>>map(Inspect.TypeInfo::type).toList();
        Map<Class<?>, String> names =
                classes.stream().collect(Collectors.toMap(type -> type, type -> Types.uniqueName(type, classes)));
        List<Inspect.TableInfo> tables = Inspect.tables(world);
        return Map.of(
                "frame", world.resource(Time.class).frame(),
                "entities", world.entityCount(),
                "types",
                        types.stream()
                                .map(type -> Map.of(
                                        "name",
                                        requireNonNull(names.get(type.type())),
                                        "numbers",
                                        numbersOf(type.type(), "", 0).toList()))
                                .toList(),
                "tables",
                        IntStream.range(0, tables.size())
                                .boxed()
                                .filter(table -> tables.get(table).count() > 0)
                                .sorted(Comparator.comparing(
                                        table -> -tables.get(table).count()))
                                .limit(MOST_TABLES)
                                .sorted()
                                .map(table -> Map.of(
                                        "number",
                                        table,
                                        "count",
                                        tables.get(table).count(),
                                        "types",
                                        tables.get(table).types().stream()
                                                .map(names::get)
                                                .toList()))
                                .toList(),
                "resources",
                        Inspect.resources(world).entrySet().stream()
                                .map(resource -> describe(resource.getKey(), resource.getValue()))
                                .toList());
    }

    /** The paths of the fields that could be a map's axes. */
    private static Stream<String> numbersOf(Class<?> type, String prefix, int depth) {
        return Property.of(type).stream()
                .flatMap(property -> Leaves.isNumber(property.type())
                        ? Stream.of(prefix + property.name())
                        : depth < 2 && property.type() != Entity.class
                                ? numbersOf(property.type(), prefix + property.name() + ".", depth + 1)
                                : Stream.empty());
    }

    private static Map<String, Object> describe(Class<?> type, Object value) {
        return Map.of(
                "type",
                Types.idOf(type),
                "name",
                Types.nameOf(type),
                "isState",
                type.isEnum(),
                "fields",
                Fields.of(value, MOST_LINES).stream().map(Fields.Line::toJson).toList());
    }

    Object entity(World world, Entity entity) {
        List<Object> sources = new ArrayList<>();
        for (Class<?> type : Types.componentsOf(world)) {
            for (String field : relationFields.computeIfAbsent(type, unused -> relationFieldsOf(world, type))) {
                Sources relation = world.sources(type, field);
                int count = relation.count(entity);
                if (count > 0) {
                    List<Entity> listed = count > MOST_SOURCES_LISTED ? List.of() : relation.of(entity);
                    sources.add(Map.of(
                            "relation",
                            Types.nameOf(type) + "." + field,
                            "count",
                            count,
                            "entities",
                            listed.stream().limit(MOST_LINKS).map(Views::linkTo).toList()));
                }
            }
        }
        return Map.of(
                "name", entity.toString(),
                "isAlive", world.isAlive(entity),
                "components",
                        Inspect.componentsOf(world, entity).stream()
                                .map(value -> describe(Types.of(value), value))
                                .toList(),
                "sources", sources);
    }

    static Map<String, Object> linkTo(Entity entity) {
        return Map.of("entity", String.valueOf(entity.bits()), "text", entity.toString());
    }

    /** The children of a parent are shown as its component. */
    private static List<String> relationFieldsOf(World world, Class<?> type) {
        return Property.of(type).stream()
                .map(Property::name)
                .filter(field -> type != Parent.class && isRelation(world, type, field))
                .toList();
    }

    private static boolean isRelation(World world, Class<?> type, String field) {
        try {
            world.sources(type, field);
            return true;
        } catch (IllegalArgumentException noRelation) {
            return false;
        }
    }
}
