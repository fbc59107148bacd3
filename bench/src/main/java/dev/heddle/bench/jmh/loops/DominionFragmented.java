package dev.heddle.bench.jmh.loops;

import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Results;
import dev.heddle.bench.ecosystem.dominion.Dominions;

/** Dominion with a search made once, whose iterator gives the component itself. */
@SuppressWarnings("NullAway.Init")
public class DominionFragmented extends FragmentedState {
    private Results<MutableData> all;

    @Override
    void populate() {
        Dominion dominion = Dominions.create();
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
