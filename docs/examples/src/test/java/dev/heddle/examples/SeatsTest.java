package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.examples.Seats.Bid;
import dev.heddle.examples.Seats.BidPlaced;
import dev.heddle.examples.Seats.Seat;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class SeatsTest {
    @Test
    void aBidReachesItsPlayerAlthoughAnotherConnectionFloods() {
        try (App app = App.builder().addPlugin(Seats::addTo).build()) {
            Entity player = app.world().spawn(new Seat(2));

            assertThat(Seats.serve(app, Collections.nCopies(100_000, new BidPlaced(new Seat(1), 1))))
                    .isFalse();
            assertThat(Seats.serve(app, List.of(new BidPlaced(new Seat(2), 50))))
                    .isTrue();
            app.update();

            assertThat(app.world().get(player, Bid.class)).isEqualTo(new Bid(50));
        }
    }
}
