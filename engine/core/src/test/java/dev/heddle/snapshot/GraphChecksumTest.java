package dev.heddle.snapshot;

import static dev.heddle.snapshot.Checksums.ofComponent;
import static dev.heddle.snapshot.Checksums.ofField;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphChecksumTest {
    private static final int DEEP = 100_000;
    private static final int NOWHERE = -1;

    static final class Link {
        int value;
        Object next;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void coversTheFarEndOfAVeryDeepGraph(boolean cyclic) {
        assertThat(ofComponent(chain(DEEP, DEEP - 1, cyclic)))
                .isEqualTo(ofComponent(chain(DEEP, DEEP - 1, cyclic)))
                .isNotEqualTo(ofComponent(chain(DEEP, NOWHERE, cyclic)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void dependsOnWhereInAGraphAValueIs(boolean cyclic) {
        assertThat(ofComponent(chain(20, 8, cyclic))).isNotEqualTo(ofComponent(chain(20, 12, cyclic)));
    }

    @Test
    void coversAnObjectThatRefersToItself() {
        assertThat(List.of(
                        ofComponent(chain(1, 0, true)),
                        ofComponent(chain(1, NOWHERE, true)),
                        ofComponent(chain(1, 0, false))))
                .doesNotHaveDuplicates();
    }

    @Test
    void coversAListThatContainsItself() {
        List<Object> list = new ArrayList<>();
        list.add(List.of(list));
        long before = ofField(list);

        list.add(1);

        assertThat(ofField(list)).isNotEqualTo(before);
    }

    @Test
    void ignoresIdentityHashOrderInACycle() {
        assertThat(ofField(membersThatKnowTheirSet())).isEqualTo(ofField(membersThatKnowTheirSet()));
    }

    @Test
    void finishesAGraphWithAstronomicallyManyPaths() {
        assertThat(ofField(diamonds(1))).isNotEqualTo(ofField(diamonds(2)));
    }

    private static Link chain(int length, int marked, boolean cyclic) {
        Link head = new Link();
        Link link = head;
        for (int index = 0; index < length; index++) {
            link.value = index == marked ? 1 : 0;
            if (index < length - 1) {
                Link next = new Link();
                link.next = next;
                link = next;
            }
        }
        link.next = cyclic ? head : null;
        return head;
    }

    private static Set<Link> membersThatKnowTheirSet() {
        Set<Link> members = new HashSet<>();
        for (int value = 0; value < 50; value++) {
            Link member = new Link();
            member.value = value;
            member.next = members;
            members.add(member);
        }
        return members;
    }

    private static Object diamonds(int bottom) {
        Object top = bottom;
        for (int level = 0; level < 100; level++) {
            top = List.of(top, top);
        }
        return top;
    }
}
