package dev.heddle.host.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.hierarchy.Parent;
import dev.heddle.host.scene.SceneMirror;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes that become components of their parents' entities. */
public abstract class CarrierContract<N> extends MirrorContract<N> {
    private N carrierUnder(N parent) {
        N carrier = add(parent, "Legs", "Movement");
        rig.setProperty(carrier, "maxSpeed", 42);
        return carrier;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCarrierIsConvertedOnceAndDestroyed(boolean atStartup) {
        N parent = add(root, "P");
        N carrier;
        if (atStartup) {
            carrier = carrierUnder(parent);
            mirror();
        } else {
            mirror();
            carrier = carrierUnder(parent);
            frame(0);
        }
        assertThat(get(parent, Movement.class)).isEqualTo(new Movement(42));
        assertThat(isAlive(carrier)).isFalse();
        assertThat(findEntity(carrier)).isNull();
        frame(0);
        assertThat(converted).containsExactly(carrier);
        assertThat(world.entityCount()).isEqualTo(1);
        assertThat(warnings.messages()).isEmpty();
    }

    @Test
    void aLaterEditOfWhatTheCarrierHeldChangesNothing() {
        N parent = add(root, "P");
        carrierUnder(parent);
        AtomicInteger authored = new AtomicInteger(42);
        start(SceneMirror.of(rig.scene()).withCarrier("Movement", carrier -> new Movement(authored.get())));

        authored.set(7);
        rig.attach(add(root, "Q"), parent);
        frame(1);

        assertThat(get(parent, Movement.class)).isEqualTo(new Movement(42));
    }

    @Test
    void theComponentDoesNotComeBackWithTheParent() {
        N parent = add(root, "P");
        carrierUnder(parent);
        mirror();
        rig.detach(parent);
        frame(0);
        rig.attach(root, parent);
        frame(0);
        assertThat(get(parent, Movement.class)).isNull();
        assertThat(converted).hasSize(1);
    }

    @Test
    void aCarrierAndItsParentArriveInEitherOrder() {
        mirror();
        N early = add(root, "early");
        carrierUnder(early);
        N late = rig.newNode("late");
        carrierUnder(late);
        rig.attach(root, late);
        frame(0);
        assertThat(List.of(early, late)).allMatch(parent -> new Movement(42).equals(get(parent, Movement.class)));
    }

    @Test
    void aCarrierThatMovesConvertsOnceOntoItsLastParent() {
        N first = add(root, "P");
        N last = add(root, "Q");
        mirror();
        N carrier = carrierUnder(first);
        rig.attach(last, carrier);
        rig.attach(last, carrier);
        frame(0);
        assertThat(get(first, Movement.class)).isNull();
        assertThat(get(last, Movement.class)).isEqualTo(new Movement(42));
        assertThat(converted).containsExactly(carrier);
    }

    @Test
    void aCarrierWithChildrenIsRejectedAndTheyHaveNoParentLink() {
        N parent = add(root, "P");
        N carrier = carrierUnder(parent);
        N child = add(carrier, "C");
        N excluded = add(carrier, "X");
        rig.setExcluded(excluded, true);
        mirror();
        assertRejected(carrier, parent, "children");
        assertThat(get(child, Parent.class)).isNull();
        assertThat(findEntity(excluded)).isNull();
    }

    @Test
    void aCarrierUnderTheRootIsRejected() {
        N carrier = carrierUnder(root);
        mirror();
        assertRejected(carrier, root, "the tree's root");
    }

    @Test
    void aCarrierUnderACarrierIsRejected() {
        N outer = carrierUnder(add(root, "P"));
        N inner = carrierUnder(outer);
        mirror();
        assertRejected(inner, outer, "parent is a carrier");
    }

    @Test
    void aCarrierUnderAnExcludedOrUnmirroredNodeIsRejected() {
        N excluded = add(root, "X");
        rig.setExcluded(excluded, true);
        N below = add(excluded, "B");
        N first = carrierUnder(excluded);
        N second = carrierUnder(below);
        mirror();
        assertRejected(first, excluded, "excluded");
        assertRejected(second, below, "not mirrored");
    }

    @Test
    void aRejectedCarrierIsTriedAgainOnlyWhenItIsAddedAgain() {
        N parent = add(root, "P");
        N other = add(root, "Q");
        N carrier = carrierUnder(parent);
        N child = add(carrier, "C");
        mirror();
        rig.detach(child);
        frame(0);
        rig.attach(other, parent);
        frame(0);
        assertThat(converted).isEmpty();
        assertThat(warnings.messages()).hasSize(1);
        addAgain(parent, carrier);
        assertThat(get(parent, Movement.class)).isEqualTo(new Movement(42));
    }

    @Test
    void aFailedConversionIsTriedAgainOnlyWhenTheCarrierIsAddedAgain() {
        N parent = add(root, "P");
        N carrier = carrierUnder(parent);
        rig.setProperty(carrier, "maxSpeed", "fast");
        mirror();
        rig.setProperty(carrier, "maxSpeed", 7);
        frame(0);
        frame(0);
        assertThat(converted).hasSize(1);
        assertThat(warnings.messages()).singleElement().asString().contains("Legs", "ClassCastException");
        addAgain(parent, carrier);
        assertThat(get(parent, Movement.class)).isEqualTo(new Movement(7));
    }

    @Test
    void aCarrierThatLeavesBeforeTheDrainIsNeverConverted() {
        N parent = add(root, "P");
        mirror();
        rig.detach(carrierUnder(parent));
        rig.destroy(carrierUnder(parent));
        frame(0);
        assertThat(converted).isEmpty();
        assertThat(warnings.messages()).isEmpty();
    }

    private void addAgain(N parent, N carrier) {
        rig.detach(carrier);
        frame(0);
        rig.attach(parent, carrier);
        frame(0);
    }

    private void assertRejected(N carrier, N parent, String reason) {
        assertThat(isAlive(carrier)).isTrue();
        assertThat(findEntity(carrier)).isNull();
        assertThat(converted).isEmpty();
        assertThat(warnings.messages())
                .anySatisfy(message -> assertThat(message)
                        .contains(
                                "'Movement'",
                                "'" + rig.scene().pathOf(carrier) + "'",
                                "'" + rig.scene().pathOf(parent) + "'",
                                reason));
    }
}
