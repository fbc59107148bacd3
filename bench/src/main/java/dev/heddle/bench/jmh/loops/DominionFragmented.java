package dev.heddle.bench.jmh.loops;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;

/** Dominion with a search made once, whose iterator gives the component itself. */
@SuppressWarnings("NullAway.Init")
public class DominionFragmented extends FragmentedState {
    private Results<MutableData> all;

    @Override
    void populate() {
        Dominion dominion = Worlds.dominion();
        markersOfEntities().forEach(markers -> dominion.createEntity(components(new MutableData(), markers)));
        all = dominion.findCompositionsWith(MutableData.class);
    }

    @Override
    void runFrame() {
        for (MutableData data : all) {
            data.value += 1;
        }
    }

    @Override
    long countWith(float value) {
        return all.stream().filter(data -> data.value == value).count();
    }
}
