package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.Entity;
import dev.heddle.cluster.Delivery.Status;
import dev.heddle.cluster.Shop.Break;
import dev.heddle.cluster.Shop.Close;
import dev.heddle.cluster.Shop.Landed;
import dev.heddle.cluster.Shop.Look;
import dev.heddle.cluster.Shop.Lookup;
import dev.heddle.cluster.Shop.Meddle;
import dev.heddle.cluster.Shop.Note;
import dev.heddle.cluster.Shop.Ship;
import dev.heddle.cluster.Shop.Throw;
import dev.heddle.cluster.Shop.Trigger;
import dev.heddle.cluster.Shop.View;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.cluster.sharding.ShardRegion;
import org.apache.pekko.pattern.Patterns;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One node on an embedded database. Each test has worlds of its own. */
class NodeTest {
    @TempDir
    static Path folder;

    static Node node;

    @BeforeAll
    static void start() throws Exception {
        node = Shop.node()
                .folder(folder)
                .sleepAfter(
                        Duration.ZERO,
                        world -> world.resource(Shop.Notes.class).numbers().contains(404))
                .start();
    }

    @AfterAll
    static void stop() {
        node.close();
        assertThat(node.send("late", new Note(1)).join().status()).isEqualTo(Status.CLOSED);
        assertThat(node.whenStopped()).isCompleted();
    }

    private static <T> BlockingQueue<T> subscribe(String world, Class<T> type) {
        BlockingQueue<T> heard = new LinkedBlockingQueue<>();
        node.subscribe(world, type, heard::add, () -> {}).join();
        return heard;
    }

    private static void send(String world, Object event) {
        assertThat(node.send(world, event).join()).isEqualTo(new Delivery(Status.ACKNOWLEDGED, ""));
    }

    @Test
    void listensOnLoopback() {
        assertThat(node.address()).startsWith("127.0.0.1:");
        assertThat(node.nodes()).containsExactly(node.address());
    }

    @Test
    void appliesAndPublishesInOrderAndAnswersAfterEarlierSends() throws Exception {
        String world = "caf\u00e9/+ %20'; --";
        BlockingQueue<Note> heard = subscribe(world, Note.class);
        List<Integer> numbers = IntStream.range(1_000, 2_000).boxed().toList();
        List<CompletableFuture<Delivery>> sent = numbers.stream()
                .map(number -> node.send(world, new Note(number)))
                .toList();

        assertThat(Shop.look(node, world).notes()).isEqualTo(numbers);
        assertThat(sent).allMatch(delivery -> delivery.join().isAcknowledged());
        assertThat(node.runningWorlds()).contains(world);
        for (int number : numbers) {
            assertThat(heard.take().number()).isEqualTo(number);
        }
    }

    @Test
    void appliesANumberOnceWhateverCameBetween() {
        for (int number : new int[] {2, 1, 2, 5, 1, 3, 5}) {
            assertThat(node.send("numbered", "ann", number, new Note(number))
                            .join()
                            .isAcknowledged())
                    .isTrue();
        }
        CompletableFuture<Delivery> first = node.send("numbered", "bob", 1, new Note(9));
        assertThat(node.send("numbered", "bob", 1, new Note(9)).join()).isEqualTo(first.join());

        assertThat(Shop.look(node, "numbered").notes()).containsExactly(2, 1, 5, 3, 9);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void undoesAnInputThatThrowsAndAppliesThoseAroundIt(boolean isError) throws Exception {
        String world = "throwing " + isError;
        BlockingQueue<Note> heard = subscribe(world, Note.class);
        List<Delivery> deliveries = IntStream.range(0, 20)
                .mapToObj(i -> node.send(world, "ann", i, i % 7 == 3 ? new Throw(isError) : new Note(i)))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        List<Integer> good =
                IntStream.range(0, 20).filter(i -> i % 7 != 3).boxed().toList();
        assertThat(IntStream.range(0, 20).filter(i -> deliveries.get(i).isAcknowledged()))
                .isEqualTo(good);
        assertThat(deliveries.get(3).status()).isEqualTo(Status.REJECTED);
        assertThat(deliveries.get(3).reason()).contains(isError ? "Too deep" : "Out of stock");
        assertThat(node.send(world, "ann", 3, new Note(3)).join().status()).isEqualTo(Status.REJECTED);
        assertThat(Shop.look(node, world).notes()).isEqualTo(good);
        for (int number : good) {
            assertThat(heard.take().number()).isEqualTo(number);
        }
    }

    @Test
    void goesOnPastASystemThatAnEarlierInputMakesThrow() {
        send("broken", new Break(false));
        assertThat(node.send("broken", new Throw(false)).join().status()).isEqualTo(Status.REJECTED);
        send("broken", new Note(1));

        assertThat(Shop.look(node, "broken").notes()).containsExactly(1);
    }

    @Test
    void replaysWhatATaskGaveAndDoesNotRunItAgain() {
        send("task", new Lookup(100));
        List<Integer> notes =
                Shop.await(node, "task", view -> !view.notes().isEmpty()).notes();
        int lookups = Shop.LOOKUPS.get();
        // Undoing this replays the log.
        node.send("task", new Throw(false)).join();

        assertThat(Shop.look(node, "task").notes()).isEqualTo(notes);
        assertThat(Shop.LOOKUPS).hasValue(lookups);
    }

    @Test
    void rejectsAnInputThatMakesASystemOfItsFrameThrowAnError() {
        assertThat(node.send("deep", new Break(true)).join().status()).isEqualTo(Status.REJECTED);
        send("deep", new Note(1));
    }

    @Test
    void rejectsAllThatGoesToAWorldThatDoesNotExist() {
        assertThat(node.send("nowhere", new Note(1)).join())
                .isEqualTo(new Delivery(Status.REJECTED, "There is no world 'nowhere'."));
        assertThatThrownBy(() -> Shop.look(node, "nowhere")).hasMessageContaining("no world");
        Shop.await(() -> !node.runningWorlds().contains("nowhere"));
        send("dock", new Ship("nowhere", "salt"));

        assertThat(Shop.await(node, "dock", view -> !view.crates().isEmpty()).crates())
                .hasSize(2);
    }

    record Unknown() {}

    @Test
    void rejectsAnEventThatTheWorldDoesNotKnow() {
        Delivery delivery = node.send("strange", new Unknown()).join();

        assertThat(delivery.status()).isEqualTo(Status.REJECTED);
        assertThat(delivery.reason()).contains("no observer", "Unknown");
    }

    @Test
    void undoesAQuestionThatChangesTheWorld() {
        var unused = node.send("asked", new Note(1));
        assertThatThrownBy(() -> node.ask("asked", new Meddle(), Entity.class).join())
                .hasMessageContaining("changed the world")
                .cause()
                .isInstanceOfSatisfying(
                        NoAnswerException.class,
                        refusal -> assertThat(refusal.status()).isEqualTo(Status.REJECTED));
        assertThatThrownBy(() -> node.ask("asked", new Look(), Note.class).join())
                .hasMessageContaining("Ask for the class");

        View view = Shop.look(node, "asked");
        assertThat(view.crates()).isEmpty();
        assertThat(view.notes()).containsExactly(1);
    }

    @Test
    void movesAGroupWithItsChildren() throws Exception {
        BlockingQueue<Landed> landings = subscribe("port", Landed.class);
        send("yard", new Ship("port", "tea"));

        assertThat(landings.take()).isEqualTo(new Landed("yard", false));
        assertThat(Shop.look(node, "port").crates()).containsExactlyInAnyOrder("tea", "tea's lid");
        assertThat(Shop.look(node, "yard").crates()).isEmpty();
    }

    @Test
    void bringsBackAGroupThatIsRejected() throws Exception {
        BlockingQueue<Landed> landings = subscribe("mill", Landed.class);
        send("mill", new Ship("full barn", "rye"));

        assertThat(landings.take()).isEqualTo(new Landed("full barn", true));
        assertThat(Shop.look(node, "mill").crates()).containsExactlyInAnyOrder("rye", "rye's lid");
        assertThat(Shop.look(node, "full barn").crates()).isEmpty();
    }

    @Test
    void keepsAGroupThatComesBackToAWorldWhoseObserverThrows() {
        send("full shed", new Ship("full loft", "oats"));

        assertThat(Shop.await(node, "full shed", view -> !view.crates().isEmpty())
                        .crates())
                .hasSize(2);
    }

    @Test
    void sendsFromWorldToWorldInOrder() {
        List<Integer> numbers = IntStream.range(1_000, 1_600).boxed().toList();
        for (int number : numbers) {
            var unused = node.send("writer", new Trigger(new SendTo("reader", new Note(number))));
        }

        assertThat(Shop.await(node, "reader", view -> view.notes().size() >= numbers.size())
                        .notes())
                .isEqualTo(numbers);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sleepsWhenIdleOrClosedAndWakesAsItWas(boolean closes) {
        String world = "sleepy " + closes;
        node.send(world, "ann", 1, new Note(1)).join();
        send(world, closes ? new Close() : new Note(404));
        Shop.await(() -> !node.runningWorlds().contains(world));

        assertThat(node.send(world, "ann", 1, new Note(1)).join().isAcknowledged())
                .isTrue();
        assertThat(Shop.look(node, world).notes()).isEqualTo(closes ? List.of(1) : List.of(1, 404));
    }

    @Test
    void aClosedWorldThatALateWakeHasStartedSleepsAgain() {
        send("dozing", new Close());
        Shop.await(() -> !hasActor("dozing"));
        long entries = Journals.latest(node, "dozing");

        node.runtime.worlds.tell(new Message.Wake("dozing"), ActorRef.noSender());

        Shop.await(() -> !hasActor("dozing"));
        assertThat(Journals.latest(node, "dozing")).isEqualTo(entries);
        assertThat(Shop.look(node, "dozing").notes()).isEmpty();
    }

    private static boolean hasActor(String world) {
        Object state = Patterns.ask(
                        node.runtime.worlds, ShardRegion.getShardRegionStateInstance(), Duration.ofMinutes(1))
                .toCompletableFuture()
                .join();
        return ((ShardRegion.CurrentShardRegionState) state)
                .getShards().stream().anyMatch(shard -> shard.getEntityIds().contains(world));
    }

    @Test
    void storesNothingForFramesWithNoInput() throws Exception {
        long frame = Shop.look(node, "quiet").frame();
        long entries = Journals.latest(node, "quiet");
        // Another world of the node serves as the clock.
        long start = Shop.look(node, "clock").frame();
        Shop.await(node, "clock", view -> view.frame() > start + 30);

        assertThat(Journals.latest(node, "quiet")).isEqualTo(entries);
        assertThat(Shop.look(node, "quiet").frame()).isGreaterThan(frame + 1);
    }

    @Test
    void pushesBackWhenAWorldCannotStart() {
        Delivery refusal = Stream.generate(() -> node.send("ruin", new Note(1))
                        .completeOnTimeout(null, 100, TimeUnit.MILLISECONDS)
                        .join())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();

        assertThat(refusal.status()).isEqualTo(Status.UNAVAILABLE);
        assertThat(refusal.reason()).contains("ruin", "no roof");
    }

    @Test
    void refusesInputsPastItsBudgetOfMemoryAndTakesThemAgainOnceOneIsSettled() {
        SendGate gate = new SendGate(node.runtime.system.deadLetters(), Duration.ofHours(1));
        byte[] large = new byte[Codecs.MOST_BYTES];
        Supplier<CompletableFuture<Link.Outcome>> send = () -> gate.send("w", null, Message.Kind.EVENT, large);
        List<CompletableFuture<Link.Outcome>> waiting =
                Stream.generate(send).limit(63).toList();

        assertThat(waiting).noneMatch(CompletableFuture::isDone);
        assertThat(send.get())
                .isCompletedWithValueMatching(outcome -> outcome.delivery().status() == Status.FULL);
        waiting.get(0).complete(Link.Outcome.of(Status.ACKNOWLEDGED, ""));
        assertThat(send.get()).isNotDone();
    }

    @Test
    void tellsASubscriberThatHasFallenTooFarBehind() throws Exception {
        CompletableFuture<Void> unblocked = new CompletableFuture<>();
        BlockingQueue<Integer> heard = new LinkedBlockingQueue<>();
        int count = 9_000;
        Subscription subscription = node.subscribe(
                        "loud",
                        Note.class,
                        note -> {
                            unblocked.join();
                            heard.add(note.number());
                        },
                        () -> heard.add(-1))
                .join();
        for (int first = 1_000; first < 1_000 + count; first += 1_000) {
            IntStream.range(first, first + 1_000)
                    .mapToObj(i -> node.send("loud", new Note(i)))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        unblocked.complete(null);

        int gaps = 0;
        for (int last = 999; last < 999 + count; ) {
            int next = heard.take();
            if (next == -1) {
                gaps++;
                next = heard.take();
                assertThat(next).isGreaterThan(last + 1);
            } else {
                assertThat(next).isEqualTo(last + 1);
            }
            last = next;
        }
        assertThat(gaps).isPositive();
        subscription.close();
    }

    @Test
    void refusesMisuseAtTheCall() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.send(" ", new Note(1)).join())
                .withMessageContaining("world");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.send("a\0", new Note(1)).join())
                .withMessageContaining("control character");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.send("a", "ann", -1, new Note(1)).join())
                .withMessageContaining("0 or more");
        assertThatIllegalArgumentException()
                .isThrownBy(() ->
                        node.send("a", new Trigger("x".repeat(1 << 20))).join())
                .withMessageContaining("limit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> node.ask("a", new Note(1), View.class).join())
                .withMessageContaining("addQuestion");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Shop.node().listenOn("0.0.0.0:2552"))
                .withMessageContaining("others reach it");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Shop.node().database("postgres://u:secret@db"))
                .withMessageNotContaining("u:secret");
        assertThatIllegalStateException()
                .isThrownBy(() -> Shop.node()
                        .listenOn("127.0.0.1:0")
                        .seeds(List.of(node.address()))
                        .start())
                .withMessageContaining("share one database");
        assertThatIOException()
                .isThrownBy(() -> Shop.node()
                        .folder(folder.resolve("other"))
                        .listenOn(node.address())
                        .start())
                .withMessageContaining("port");
    }
}
