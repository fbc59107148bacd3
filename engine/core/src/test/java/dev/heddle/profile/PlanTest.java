package dev.heddle.profile;

import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Components.Armour;
import dev.heddle.support.Components.Enemy;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.Components.Position;
import dev.heddle.support.Components.Score;
import dev.heddle.support.Components.Velocity;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class PlanTest {
    private static final String HOSTILE = "</script><b>\"x\"\\N&lt;\n";

    private static SystemFactory declaring(Consumer<SystemSetup> declarations) {
        return system -> {
            declarations.accept(system);
            return () -> {
                throw new AssertionError("A plan runs no system");
            };
        };
    }

    private static SystemFactory writing(Class<?> type) {
        return declaring(system -> system.query().write(type));
    }

    private static Plan planOf(Plugin parts) {
        try (App app = App.builder().addPlugin(parts).build()) {
            return app.plan();
        }
    }

    private static List<String> reasons(Consumer<SystemSetup> first, Consumer<SystemSetup> then) {
        return planOf(app -> app.addSystem(UPDATE, "a", declaring(first)).addSystem(UPDATE, "b", declaring(then)))
                .edges(UPDATE)
                .stream()
                .map(Plan.Edge::reason)
                .toList();
    }

    private static List<String> pairs(List<Plan.Edge> edges) {
        return edges.stream().map(edge -> edge.first() + edge.then()).toList();
    }

    @Test
    void listsStagesInTheirOrderAndSystemsInTheTotalOrder() {
        Stage side = Stage.named("side");
        Plan plan = planOf(app -> app.addStageOnDemand(side)
                .addSystem(side, "aside", writing(Health.class))
                .addSystem(UPDATE, "a", declaring(system -> system.after("c")))
                .addSystem(UPDATE, "b", writing(Health.class))
                .addSystem(UPDATE, "c", writing(Armour.class))
                .addSystem(Stage.FIRST, "early", writing(Health.class)));

        assertThat(plan.stages()).containsExactly(Stage.FIRST, UPDATE, side);
        assertThat(plan.order(UPDATE)).containsExactly("b", "c", "a");
        assertIllegalArgument(() -> plan.edges(Stage.LAST), "LAST", "[FIRST, UPDATE, side]");
    }

    @Test
    void givesTheReasonForEachKindOfEdge() {
        assertThat(reasons(a -> a.query().write(Health.class), b -> b.query().write(Health.class)))
                .containsExactly("both write Health");
        assertThat(reasons(a -> a.query().write(Health.class), b -> b.query().changed(Health.class)))
                .containsExactly("'a' writes Health, which 'b' reads");
        assertThat(reasons(a -> a.readResource(Score.class), b -> b.writeResource(Score.class)))
                .containsExactly("'a' reads the resource Score, which 'b' writes");
        assertThat(reasons(a -> a.writeMessages(Ping.class), b -> b.readMessages(Ping.class)))
                .containsExactly("'a' writes the messages Ping, which 'b' reads");
        assertThat(reasons(SystemSetup::spawner, SystemSetup::spawner))
                .containsExactly("both write the entity ids (through a Spawner)");
        assertThat(reasons(a -> {}, SystemSetup::world)).containsExactly("'b' is exclusive");
        assertThat(reasons(SystemSetup::world, SystemSetup::world)).containsExactly("both are exclusive");
        assertThat(reasons(a -> a.before("b").writeResource(Score.class), b -> b.writeResource(Score.class)))
                .containsExactly("'b' is ordered after 'a'; both write the resource Score");
    }

    @Test
    void blamesNeitherSharedReadsNorQueriesThatFiltersKeepApart() {
        Consumer<SystemSetup> shared = system -> {
            Query query = system.query();
            query.read(Position.class);
            query.write(Velocity.class);
            query.write(Armour.class);
        };

        assertThat(reasons(
                        shared.andThen(a -> a.query().with(Enemy.class).write(Health.class)),
                        shared.andThen(b -> b.query().without(Enemy.class).write(Health.class))))
                .containsExactly("both write Velocity and Armour");
    }

    @Test
    void edgesLeaveOutImpliedOnesButPairsByRegistrationDoNot() {
        Plan plan = planOf(app ->
                List.of("a", "b", "c").forEach(name -> app.addSystem(UPDATE, name, writing(Health.class))));

        assertThat(pairs(plan.edges(UPDATE))).containsExactly("ab", "bc");
        assertThat(pairs(plan.orderedByRegistration(UPDATE))).containsExactly("ab", "ac", "bc");
        assertThat(plan.toDot()).contains("s0_0 -> s0_1 [style=dashed", "s0_0 -> s0_2 [style=dotted");
    }

    @Test
    void aPairThatAChainOfConstraintsOrdersIsNotLeftToRegistration() {
        Plan plan = planOf(app -> app.addSystem(UPDATE, "a", writing(Health.class))
                .addSystem(UPDATE, "b", declaring(system -> system.after("a").inSet("middle")))
                .addSystem(
                        UPDATE,
                        "c",
                        declaring(system -> system.after("middle").query().write(Health.class)))
                .addSystem(
                        UPDATE,
                        "d",
                        declaring(system ->
                                system.onDriverThread().after("a").query().read(Health.class))));

        assertThat(plan.toText()).isEqualTo("""
UPDATE
   1. 'a'
   2. 'b'
        waits for 'a': 'b' is ordered after 'a'
   3. 'c'
        waits for 'b': 'c' is ordered after 'b'
   4. 'd' (on the driver)
        waits for 'c': 'c' writes Health, which 'd' reads
  Only the order of registration puts
      'c' before 'd': 'c' writes Health, which 'd' reads
""");
    }

    @Test
    void aDrawingWrapsALongNameAndKeepsBothItsEnds() {
        String name = "start" + "x".repeat(20_000) + "end";
        Plan plan = planOf(app -> app.addSystem(UPDATE, name, declaring(SystemSetup::world))
                .addSystem(UPDATE, "b", writing(Health.class)));

        assertThat(plan.toDot())
                .hasSizeLessThan(2_000)
                .contains("startxx", "xxend\\n(exclusive)", "'startxxxxxxx...xxxxxxxxxxend'")
                .doesNotContain("x".repeat(37));
    }

    @Test
    void aDrawingOfACrowdedStageSaysWhatItLeavesOut() {
        Plan plan = planOf(app -> {
            for (int number = 0; number < 100; number++) {
                app.addSystem(UPDATE, "writer " + number, writing(Health.class));
            }
        });

        assertThat(plan.toDot()).contains("point at an arrow", "4,851 implied pairs are not drawn");
        assertThat(plan.toDot().lines().filter(line -> line.contains("->") && !line.contains("//")))
                .hasSize(99)
                .allMatch(line -> line.endsWith("tooltip=\"both write Health\"];"));
    }

    @Test
    void aHostileNameStaysText() {
        Stage stage = Stage.named(HOSTILE);
        Plan plan = planOf(app -> app.addStageOnDemand(stage)
                .addSystem(stage, HOSTILE, declaring(SystemSetup::world))
                .addSystem(stage, "b", writing(Health.class)));

        assertThat(plan.order(stage)).startsWith(HOSTILE);
        assertThat(plan.toText()).contains("1. '</script><b>\"x\"\\N&lt;\\u000a'");
        assertThat(plan.toDot()).contains("[label=\"1. </script><b>\\\"x\\\"\\\\N&amp;lt;\\\\u000a\\n(exclusive)\"]");
        assertThat(plan.toDot().replaceAll("\"(?:[^\"\\\\\n]|\\\\.)*\"", "")).doesNotContain("script", "\"");
    }
}
