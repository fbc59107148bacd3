package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.cluster.Delivery.Status;
import dev.heddle.cluster.Message.Kind;
import dev.heddle.cluster.Message.Reply;
import dev.heddle.cluster.Message.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinkTest {
    private final List<Request> wire = new ArrayList<>();
    private final Link link = new Link(wire::add);

    private CompletableFuture<Link.Outcome> send(Kind kind, Duration timeout) {
        Link.Send send = new Link.Send(
                "w", null, kind, new byte[0], System.nanoTime() + timeout.toNanos(), new CompletableFuture<>());
        link.add(send);
        return send.outcome();
    }

    @Test
    void aWorldTakesNothingThatWouldOvertakeALostRequest() {
        for (Kind kind : List.of(Kind.EVENT, Kind.QUESTION, Kind.EVENT)) {
            assertThat(send(kind, Duration.ofHours(1))).isNotDone();
        }
        Marks marks = new Marks();
        // The second stands for a numbered input that the world has had before.
        marks.add(Marks.Span.of(wire.get(1).id(), false));
        Sequencer sequencer = new Sequencer();
        assertThat(Stream.of(1, 2, 0, 2, 1, 1, 2).map(at -> sequencer.admit(wire.get(at), marks)))
                .containsExactly(false, false, true, false, true, true, true);

        List.copyOf(wire).forEach(request -> link.settle(new Reply("w", request.id(), null, new byte[0])));
        var unused = send(Kind.EVENT, Duration.ofHours(1));
        assertThat(new Sequencer().admit(wire.get(3), marks)).isTrue();
    }

    @Test
    void refusesWhatDoesNotFitAndTellsWhatWasSentFromWhatWasNot() {
        List<CompletableFuture<Link.Outcome>> outcomes = Stream.generate(() -> send(Kind.EVENT, Duration.ZERO))
                .limit(4_100)
                .toList();
        link.review();

        assertThat(outcomes.stream()
                        .collect(Collectors.groupingBy(
                                outcome -> outcome.join().delivery().status(), Collectors.counting())))
                .isEqualTo(Map.of(Status.UNKNOWN, 256L, Status.UNAVAILABLE, 3_840L, Status.FULL, 4L));
        assertThat(wire).hasSize(256);
    }
}
