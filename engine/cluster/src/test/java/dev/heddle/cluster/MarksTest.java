package dev.heddle.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarksTest {
    @Test
    void agreesWithAMapOfEveryNumber() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            Marks marks = new Marks();
            Map<InputId, Boolean> model = new HashMap<>();
            for (int step = 0; step < 100; step++) {
                InputId id = new InputId("s" + random.nextInt(2), random.nextInt(30));
                Marks.Span found = marks.find(id);
                assertThat(found == null ? null : found.wasRejected()).isEqualTo(model.get(id));
                if (found == null) {
                    model.put(id, random.nextInt(8) == 0);
                    marks.add(Marks.Span.of(id, model.get(id)));
                }
                if (step % 25 == 0) {
                    List<Marks.Span> saved = marks.spans();
                    marks = new Marks();
                    saved.forEach(marks::add);
                }
            }
        }
    }

    @Test
    void joinsNeighboursAndForgetsAllButWorlds() {
        Marks marks = new Marks();
        IntStream.of(1, 3, 2).forEach(number -> marks.add(Marks.Span.of(InputId.ofUser("ann", number), false)));
        marks.add(Marks.Span.of(InputId.ofWorld("port", 1), false));
        assertThat(marks.spans()).hasSize(2);

        marks.forgetBefore(Long.MAX_VALUE);
        assertThat(marks.spans()).extracting(Marks.Span::sender).containsExactly("world:port");
    }
}
