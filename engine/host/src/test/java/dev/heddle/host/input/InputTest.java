package dev.heddle.host.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.host.memory.MemoryCases;
import dev.heddle.snapshot.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest extends MemoryCases {
    private final List<List<Boolean>> seen = new ArrayList<>();

    private void watchJump(Input input) {
        start(goingOn, input.withActions("jump"), probe(Stage.FIXED_UPDATE, seen, system -> {
            Actions actions = Actions.of(system);
            Keys keys = Keys.of(system);
            return () -> List.of(actions.isHeld("jump"), actions.justPressed("jump"), keys.isHeld(1));
        }));
    }

    @Test
    void aServerTakesInputFromOtherThreadsAndKeepsItThroughARestore() {
        watchJump(Input.withoutHost());
        CompletableFuture.runAsync(() -> {
                    app.app().inbox().send(new ActionChanged("jump", 1));
                    app.app().inbox().send(new KeyChanged(1, true));
                })
                .join();
        frame(0);
        Snapshot.take(app.app()).restoreInto(app.app());
        frame(2);
        assertThat(seen).containsExactly(List.of(true, true, true), List.of(true, false, true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterARestoreTheHostSaysWhatIsHeld(boolean heldNow) {
        watchJump(Input.of(host.input()));
        host.setAction("jump", heldNow ? 0 : 1);
        host.setKey(1, !heldNow);
        frame(1);
        Snapshot saved = Snapshot.take(app.app());
        host.setAction("jump", heldNow ? 1 : 0);
        host.setKey(1, heldNow);
        frame(1);
        seen.clear();
        saved.restoreInto(app.app());
        frame(1);
        assertThat(seen).containsExactly(List.of(heldNow, heldNow, heldNow));
    }

    @Test
    void aHostThatThrowsRepeatsNoEdge() {
        AtomicInteger polls = new AtomicInteger();
        watchJump(Input.of(events -> {
            if (polls.incrementAndGet() == 3) {
                throw new ArithmeticException();
            }
            events.accept(new ActionChanged("jump", 1));
        }));
        frame(2);
        assertThat(failures).hasSize(1);
        assertThat(seen).containsExactly(List.of(true, true, false), List.of(true, false, false));
    }

    @Test
    void aClientsActionNamesNeitherFloodNorForgeTheLog() {
        watchJump(Input.withoutHost());
        IntStream.range(0, 1_000).forEach(number -> world.trigger(new ActionChanged("x\nSEVERE" + number, 1)));
        assertThat(warnings.messages()).hasSize(256).noneMatch(message -> message.contains("\n"));
    }

    @Test
    void misuseIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ActionChanged("jump", Float.NaN))
                .withMessageContaining("from 0 to 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Input.withoutHost().withActions(""))
                .withMessageContaining("blank");
        assertThatIllegalStateException()
                .isThrownBy(() -> App.builder()
                        .addPlugin(Input.withoutHost())
                        .addPlugin(Input.withoutHost())
                        .build())
                .withMessageContaining("only once");
        start(probe(Stage.UPDATE, seen, system -> {
            Keys keys = Keys.of(system);
            return () -> List.of(keys.isHeld(1));
        }));
        assertThatIllegalStateException().isThrownBy(() -> frame(0)).withMessageContaining("Add the Input plugin");
    }
}
