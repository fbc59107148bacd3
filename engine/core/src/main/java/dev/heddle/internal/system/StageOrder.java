package dev.heddle.internal.system;

import static java.util.Objects.requireNonNull;

import dev.heddle.Stage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stages of a frame in their order, with the user's own among them. */
public final class StageOrder {
    public enum Part {
        STARTUP,
        PREFIX,
        STEP,
        SUFFIX
    }

    /** A stage's place. An inserted stage takes after its anchor. */
    public record Place(Stage stage, Part part, boolean fixed) {}

    /** A stage of the user's, and where it is to go. */
    public record Insertion(Stage anchor, Stage stage, boolean after) {}

    private final List<Place> places = new ArrayList<>();
    private final Map<Stage, Place> byStage = new HashMap<>();
    private final Predicate<Stage> onDemand;

    public StageOrder(List<Insertion> insertions, Predicate<Stage> onDemand) {
        this.onDemand = onDemand;
        add(Part.STARTUP, false, Stage.STARTUP);
        add(Part.PREFIX, false, Stage.FIRST, Stage.PRE_UPDATE, Stage.STATE_TRANSITION);
        add(Part.STEP, false, Stage.BEFORE_FIXED_STEP);
        add(Part.STEP, true, Stage.FIXED_FIRST, Stage.FIXED_PRE_UPDATE, Stage.FIXED_UPDATE);
        add(Part.STEP, true, Stage.FIXED_POST_UPDATE, Stage.FIXED_LAST);
        add(Part.STEP, false, Stage.AFTER_FIXED_STEP);
        add(Part.SUFFIX, false, Stage.UPDATE, Stage.POST_UPDATE, Stage.LAST);
        // An anchor may be added after the stage that refers to it, so that plugins work in any order.
        List<Insertion> waiting = new ArrayList<>(insertions);
        while (!waiting.isEmpty()) {
            Insertion next = waiting.stream()
                    .filter(insertion -> byStage.containsKey(insertion.anchor()))
                    .findFirst()
                    .orElseThrow(() -> unknownAnchor(waiting.get(0)));
            waiting.remove(next);
            insert(next);
        }
        inFrame().stream().filter(onDemand).findFirst().ifPresent(stage -> {
            throw new IllegalStateException(
                    "The stage " + stage
                            + " already has a place in the frame, so it cannot be on demand too. Add each stage once, and keep it out of the tests of addStagesOnDemand.");
        });
    }

    private void add(Part part, boolean fixed, Stage... stages) {
        for (Stage stage : stages) {
            addAt(places.size(), new Place(stage, part, fixed));
        }
    }

    private void addAt(int index, Place place) {
        if (byStage.put(place.stage, place) != null) {
            throw new IllegalStateException(
                    "The stage " + place.stage + " already has a place in the frame. Add each stage once.");
        }
        places.add(index, place);
    }

    private void insert(Insertion insertion) {
        Place anchor = requireNonNull(byStage.get(insertion.anchor()));
        int at = places.indexOf(anchor);
        addAt(insertion.after() ? at + 1 : at, new Place(insertion.stage(), anchor.part, anchor.fixed));
    }

    private IllegalStateException unknownAnchor(Insertion insertion) {
        return new IllegalStateException("The stage " + insertion.stage() + " is anchored on " + insertion.anchor()
                + ", which has no place in the frame. Use one of " + inFrame() + ".");
    }

    /** The part of the frame that a stage is in, or null if it has no place there. */
    @Nullable
    Part partOf(Stage stage) {
        Place place = byStage.get(stage);
        return place == null ? null : place.part;
    }

    public boolean isOnDemand(Stage stage) {
        return onDemand.test(stage);
    }

    public List<Stage> inFrame() {
        return places.stream().map(Place::stage).toList();
    }

    public List<Place> placesIn(Part part) {
        return places.stream().filter(place -> place.part == part).toList();
    }
}
