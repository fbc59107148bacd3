package dev.heddle.behaviour;

import static dev.heddle.SendResult.ACCEPTED;
import static dev.heddle.SendResult.BAD_PAYLOAD;
import static dev.heddle.SendResult.UNKNOWN_NAME;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Waits.onAnotherThread;
import static dev.heddle.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Inbox;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

class NamedEventsTest {
    private record Damage(int amount) {}

    private final List<Object> log = new ArrayList<>();

    private static Damage decode(Object payload) {
        return new Damage((Integer) ((Map<?, ?>) payload).get("amount"));
    }

    private App build(Apps apps, Plugin more) {
        return apps.build(b -> b.addNamedEvent("damage", NamedEventsTest::decode)
                .addObserver(Damage.class, "damage", system -> log::add)
                .addObserver(Ping.class, "ping", system -> log::add)
                .addPlugin(more));
    }

    @EachThreadCount
    void aPayloadIsDecodedAtOnceOnTheSendersThreadAndMayBeNull(Apps apps) {
        List<Thread> decoders = new ArrayList<>();
        App app = build(
                apps,
                b -> b.addNamedEvent("ping", payload -> {
                    decoders.add(Thread.currentThread());
                    return new Ping(payload == null ? 0 : 1);
                }));
        onAnotherThread(() -> {
            assertThat(app.inbox().sendNamed("damage", Map.of("amount", 7))).isEqualTo(ACCEPTED);
            assertThat(app.inbox().sendNamed("ping", null)).isEqualTo(ACCEPTED);
            assertThat(decoders).containsExactly(Thread.currentThread());
        });
        assertThat(log).isEmpty();
        app.update();
        assertThat(log).containsExactly(new Damage(7), new Ping(0));
    }

    @EachThreadCount
    void aNamedEventKeepsItsPlaceAmongOtherSends(Apps apps) {
        App app = build(apps, b -> b.addNamedEvent("ping", payload -> new Ping((Integer) payload)));
        Inbox inbox = app.inbox();
        inbox.send(new Damage(1));
        inbox.sendNamed("ping", 2);
        inbox.submit(commands -> commands.run(world -> log.add("submit")));
        var call = inbox.call(world -> log.add("call"));
        inbox.send(new Damage(3));
        app.update();
        assertThat(resultOf(call)).isTrue();
        assertThat(log).containsExactly(new Damage(1), new Ping(2), "submit", "call", new Damage(3));
    }

    @EachThreadCount
    void anUnknownNameIsRefusedWithTheRegisteredOnes(Apps apps) {
        App app = build(apps, b -> {});
        assertThat(app.inbox().sendNamed("damgae", Map.of("amount", 7))).isEqualTo(UNKNOWN_NAME);
        app.update();
        assertThat(log).isEmpty();
        assertThat(apps.warnings()).singleElement().asString().contains("damgae", "[damage]");
    }

    @EachThreadCount
    void aPayloadIsNeverConvertedAndABadOneHarmsNothing(Apps apps) {
        App app = build(apps, b -> {});
        for (Object payload :
                List.of(Map.of("amount", "7"), Map.of("amount", 10.0), Map.of("amount", 1L << 40), Map.of())) {
            assertThat(app.inbox().sendNamed("damage", payload)).isEqualTo(BAD_PAYLOAD);
        }
        assertThat(apps.warnings().get(0)).contains("'damage'", "ClassCastException");
        assertThat(app.inbox().sendNamed("damage", Map.of("amount", 7))).isEqualTo(ACCEPTED);
        app.update();
        assertThat(log).containsExactly(new Damage(7));
    }

    @EachThreadCount
    void unknownNamesShareOneCounterThatWarnsAtPowersOfTwo(Apps apps) {
        App app = build(apps, b -> {});
        for (int send = 0; send < 200; send++) {
            app.inbox().sendNamed("unknown" + send, null);
        }
        assertThat(apps.warnings()).hasSize(8);
        for (int index = 0; index < 8; index++) {
            assertThat(apps.warnings().get(index)).endsWith("(" + (1 << index) + " so far)");
        }
    }

    @EachThreadCount
    void eachNameCountsItsOwnBadPayloads(Apps apps) {
        App app = build(apps, b -> b.addNamedEvent("refuse", payload -> null));
        for (int send = 0; send < 4; send++) {
            app.inbox().sendNamed("damage", null);
        }
        assertThat(app.inbox().sendNamed("refuse", 1)).isEqualTo(BAD_PAYLOAD);
        assertThat(apps.warnings()).hasSize(4).last().asString().contains("'refuse'", "returned null", "(1 so far)");
    }

    @EachThreadCount
    void aDuplicateNameFailsTheBuild(Apps apps) {
        assertIllegalState(
                apps.builder().addNamedEvent("x", NamedEventsTest::decode).addNamedEvent("x", NamedEventsTest::decode)
                        ::build,
                "'x'",
                "duplicate");
    }

    @EachThreadCount
    void aDecoderMaySend(Apps apps) {
        AtomicReference<Inbox> inbox = new AtomicReference<>();
        App app = build(
                apps,
                b -> b.addNamedEvent("outer", payload -> {
                    inbox.get().sendNamed("damage", payload);
                    return new Ping(2);
                }));
        inbox.set(app.inbox());
        onAnotherThread(() -> app.inbox().sendNamed("outer", Map.of("amount", 1)));
        app.update();
        assertThat(log).containsExactly(new Damage(1), new Ping(2));
    }
}
