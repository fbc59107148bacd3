package dev.heddle.examples;

import dev.heddle.Commands;
import dev.heddle.Index;
import dev.heddle.SendResult;
import dev.heddle.Sender;
import dev.heddle.app.App;
import java.util.List;

/** Players who are found by their seat, and whose input comes through senders of their own. */
final class Seats {
    record Seat(long number) {}

    record Bid(int amount) {}

    record BidPlaced(Seat seat, int amount) {}

    private Seats() {}

    static void addTo(App.Builder app) {
        app.addIndex(Seat.class).addObserver(BidPlaced.class, "bid", system -> {
            Index<Seat> seats = system.index(Seat.class);
            Commands commands = system.commands();
            return placed ->
                    seats.find(placed.seat()).ifPresent(player -> commands.insert(player, new Bid(placed.amount())));
        });
    }

    /** Passes one connection's input on, and says whether it kept within its quota. */
    static boolean serve(App app, List<BidPlaced> input) {
        try (Sender sender = app.newSender(32)) {
            for (BidPlaced placed : input) {
                if (sender.send(placed) != SendResult.ACCEPTED) {
                    return false;
                }
            }
            return true;
        }
    }
}
