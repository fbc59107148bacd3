package dev.heddle.behaviour;

import static dev.heddle.Stage.POST_UPDATE;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalArgument;
import static dev.heddle.support.Refusals.failureOf;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Systems.withResource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Commands;
import dev.heddle.ReadResource;
import dev.heddle.SystemSetup;
import dev.heddle.World;
import dev.heddle.WriteResource;
import dev.heddle.app.App;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Score;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;

class ResourcesTest {
    private final List<Optional<Score>> seen = new ArrayList<>();

    private Runnable look(SystemSetup system) {
        ReadResource<Score> score = system.readResource(Score.class);
        return () -> seen.add(score.find());
    }

    @EachThreadCount
    void resourceCommandsWaitForTheEndOfTheStage(Apps apps) {
        Iterator<Consumer<Commands>> script = List.<Consumer<Commands>>of(
                        commands -> commands.insertResource(new Score(1)),
                        commands -> commands.insertResource(Score.class, new Score(5)),
                        commands -> commands.removeResource(Score.class))
                .iterator();
        App app = apps.build(b -> b.addSystem(
                        UPDATE, "change", recording(commands -> script.next().accept(commands)))
                .addSystem(UPDATE, "early", system -> look(system.after("change")))
                .addSystem(POST_UPDATE, "late", this::look));
        app.update();
        app.update();
        app.update();
        assertThat(seen).map(score -> score.map(Score::value).orElse(0)).containsExactly(0, 1, 1, 5, 5, 0);
    }

    @EachThreadCount
    void aDirectInsertAndASetAreVisibleAtOnce(Apps apps) {
        App app = apps.build(b -> b.addSystem(UPDATE, "add", system -> {
                    WriteResource<Score> score = system.writeResource(Score.class);
                    return () -> score.set(new Score(score.get().value() + 1));
                })
                .addSystem(UPDATE, "look", this::look));
        app.world().insertResource(new Score(1));
        assertThat(app.world().resource(Score.class)).isEqualTo(new Score(1));
        app.update();
        assertThat(seen).containsExactly(Optional.of(new Score(2)));
    }

    @EachThreadCount
    void gettingAMissingResourceNamesTheSystemAndTheResource(Apps apps) {
        assertThat(failureOf(() -> apps.run(withResource(Score.class, score -> {})))
                        .getCause())
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContainingAll("'subject'", "Score");
    }

    @EachThreadCount
    void aResourceIsKeyedByTheTypeThatItWasGivenUnder(Apps apps) {
        World world = apps.build(b -> b.addResource(CharSequence.class, "text").addResource(new Score(1)))
                .world();
        assertThat(world.resource(CharSequence.class)).isEqualTo("text");
        assertThat(world.findResource(String.class)).isEmpty();
        assertThat(world.removeResource(Score.class)).isTrue();
        assertThat(world.removeResource(Score.class)).isFalse();
        assertThatThrownBy(() -> world.resource(Score.class))
                .isInstanceOf(NoSuchElementException.class)
                .hasMessageContaining("Score");
        assertIllegalArgument(() -> world.insertResource(Score.class), "Class", "Score");
    }
}
