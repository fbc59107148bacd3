package dev.heddle.model;

import dev.heddle.Stage;
import dev.heddle.model.AppSpec.Body;
import dev.heddle.model.AppSpec.ConditionSpec;
import dev.heddle.model.AppSpec.Loop;
import dev.heddle.model.AppSpec.QuerySpec;
import dev.heddle.model.AppSpec.SystemSpec;
import dev.heddle.model.AppSpec.Topic;
import dev.heddle.model.AppSpec.Use;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The manual's rules for order and conflict, by brute force. */
final class Rules {
    private static final List<Set<Kind>> ALL_TABLES = allTables();

    private Rules() {}

    /** Repeatedly takes the earliest-registered system whose constraints are met. */
    static List<SystemSpec> totalOrder(AppSpec app, Stage stage) {
        List<SystemSpec> waiting = new ArrayList<>(app.systems());
        waiting.removeIf(system -> !system.stage().equals(stage));
        List<SystemSpec> order = new ArrayList<>();
        while (!waiting.isEmpty()) {
            SystemSpec next = waiting.stream()
                    .filter(system -> waiting.stream().noneMatch(other -> other.mustPrecede(system)))
                    .findFirst()
                    .orElseThrow();
            waiting.remove(next);
            order.add(next);
        }
        return order;
    }

    static boolean mayOverlap(SystemSpec one, SystemSpec other, Set<Kind> sparse) {
        return one.stage().equals(other.stage())
                && !one.body().exclusive()
                && !other.body().exclusive()
                && !one.mustPrecede(other)
                && !other.mustPrecede(one)
                && !(one.body().holdsSpawner() && other.body().holdsSpawner())
                && !disturbs(one.body(), other.body(), sparse)
                && !disturbs(other.body(), one.body(), sparse);
    }

    private static boolean disturbs(Body writer, Body user, Set<Kind> sparse) {
        for (Use use : writer.resources()) {
            if (use.writes() && resourcesOf(user).anyMatch(use.kind()::equals)) {
                return true;
            }
        }
        for (Kind kind : writer.messagesWritten()) {
            if (user.messagesWritten().contains(kind)
                    || user.readers().stream().anyMatch(reader -> reader.topic().equals(new Topic(kind, false)))) {
                return true;
            }
        }
        return queriesOf(writer)
                .anyMatch(writing -> queriesOf(user).anyMatch(using -> disturbs(writing, using, sparse)));
    }

    private static boolean disturbs(QuerySpec writer, QuerySpec user, Set<Kind> sparse) {
        return writer.written().stream().anyMatch(user::touches)
                && !Collections.disjoint(tablesOf(writer, sparse), tablesOf(user, sparse));
    }

    private static Set<Set<Kind>> tablesOf(QuerySpec query, Set<Kind> sparse) {
        return ALL_TABLES.stream()
                .filter(query::admits)
                .map(kinds -> tableOf(kinds, sparse))
                .collect(Collectors.toSet());
    }

    /** The types that settle an entity's table. */
    static Set<Kind> tableOf(Set<Kind> kinds, Set<Kind> sparse) {
        return kinds.stream().filter(kind -> !sparse.contains(kind)).collect(Collectors.toSet());
    }

    private static Stream<Kind> resourcesOf(Body body) {
        return Stream.concat(
                body.resources().stream().map(Use::kind),
                body.conditions().stream().map(ConditionSpec::resource));
    }

    private static Stream<QuerySpec> queriesOf(Body body) {
        List<QuerySpec> queries = new ArrayList<>();
        body.conditions().forEach(condition -> queries.add(condition.query()));
        for (Loop loop : body.loops()) {
            queries.add(loop.query());
            queries.add(loop.lookup());
        }
        return queries.stream().filter(Objects::nonNull);
    }

    private static List<Set<Kind>> allTables() {
        List<Set<Kind>> tables = new ArrayList<>(List.of(EnumSet.noneOf(Kind.class)));
        for (Kind kind : Kind.IN_TERMS) {
            for (Set<Kind> smaller : List.copyOf(tables)) {
                Set<Kind> larger = EnumSet.of(kind);
                larger.addAll(smaller);
                tables.add(larger);
            }
        }
        return tables;
    }
}
