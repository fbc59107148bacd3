package dev.heddle.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    enum Diet {
        GRASS,
        SMALL_GAME
    }

    record Place(float x, float y) {}

    record Animal(String name, int herdSize, double weight, boolean tame, Diet diet, Place place) {}

    record Rate(int agents, double r0) {
        Rate {
            if (r0 < 0) {
                throw new IllegalArgumentException("r0 is negative.");
            }
        }
    }

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("in.csv"), text.replace("/", "\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "agents,r0/10000,2.5/12,0.125",
                "\uFEFFagents;r0\r/10000;2,5\r/12;0,125\r/",
                "My agents/made in May, by me//R0\tAgents/ 2.5 \t 10000 /\t/.125\t12//",
                "sep=;/Agents ; R 0;;/10.000;2,5;;/;;;/12;1,25E-1;;",
                "\"\",\"agents\",\"r0\",note/1,\"10,000\",2.5,\"two/lines\"/2,12.0,0.125,",
                "agents|r0/10\u00A0000|+2.5/1.2e1|0.125",
                "agents,r0/1e+04,\"2,5\"/12,\"0,125\""
            })
    void aFileAsPeopleSaveItReadsLikeACleanOne(String text) throws IOException {
        assertThat(Csv.read(file(text), Rate.class)).containsExactly(new Rate(10_000, 2.5), new Rate(12, 0.125));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
        agents;r0/10;1,250     ~ line 2, column 2 (r0)     ~ 1,2500 for the one, or 1250
        agents,r0/10.000,2     ~ line 2, column 1 (agents) ~ thousands
        title//agents,r0/5,2,5 ~ line 4, column 3          ~ no header above it
        agents,r0/5,2/6,       ~ line 3, column 2 (r0)     ~ empty
        agents,r0/5.5,2        ~ line 2, column 1 (agents) ~ not a whole number
        agents,r0/3e9,2        ~ line 2, column 1 (agents) ~ out of the range
        agents,r0/5,2%         ~ line 2, column 2 (r0)     ~ is not a number
        agents,r0/5,1e999      ~ line 2, column 2 (r0)     ~ out of the range
        agents,r0/5,-2         ~ line 2                    ~ r0 is negative
        agents,rate/5,2        ~ line 1                    ~ no column r0
        agents,r0,R0/5,2,3     ~ line 1, column 3 (R0)     ~ second column
        agents,r0/5,"2         ~ line 2                    ~ never closed
        agents,r0/"5,2/6,2/"7",2 ~ line: 4                 ~ stray quotation mark
        agents/5/agents,r0/6,2 ~ line 3                    ~ second header
        agents;r0/1.000;0.5    ~ line 2, column 1 (agents) ~ thousands
        agents,r0/1,1.250/2,"2,5" ~ line 2, column 2 (r0)  ~ thousands
        5,2                    ~ no header                 ~ agents, r0
        """)
    void aWrongOrAmbiguousFileNamesThePlaceAndTheCause(String text, String place, String cause) {
        assertThatIOException()
                .isThrownBy(() -> Csv.read(file(text), Rate.class))
                .withMessageContainingAll("in.csv", place, cause);
    }

    @Test
    void anotherEncodingIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("wide.csv"), "agents,r0\n1,2", StandardCharsets.UTF_16);
        assertThatIOException().isThrownBy(() -> Csv.read(file, Rate.class)).withMessageContaining("UTF-8");
    }

    @Test
    void defaultsFillGapsButAMisspeltColumnIsRefused() throws IOException {
        assertThat(Csv.read(file("r0/2,5/1.5"), new Rate(7, 1))).containsExactly(new Rate(7, 2.5), new Rate(7, 1.5));
        assertThat(Csv.read(file(",r0/0,10/1,20"), new Rate(7, 1))).containsExactly(new Rate(7, 10), new Rate(7, 20));
        assertThat(Csv.read(file("agents,r0/,3"), new Rate(7, 1))).containsExactly(new Rate(7, 3));
        assertThatIOException()
                .isThrownBy(() -> Csv.read(file("agnets,r0/1,3"), new Rate(7, 1)))
                .withMessageContainingAll("agnets", "no such field");
    }

    @Test
    void wordsAndNestedRecordsAreRead() throws IOException {
        assertThat(Csv.read(
                        file(
                                "Name;Herd size;weight;tame;diet;place x;place_y/Zo\u00eb;3;-Inf;Yes;small game;1,5;\u22122"),
                        Animal.class))
                .containsExactly(new Animal(
                        "Zo\u00eb", 3, Double.NEGATIVE_INFINITY, true, Diet.SMALL_GAME, new Place(1.5f, -2)));
    }

    @Test
    void whatIsWrittenReadsBackAndNoTextIsAFormula() throws IOException {
        Columns<Animal> columns = new Columns<>(Animal.class);
        List<Animal> animals = Stream.of("=1+1", "+x", "-x", "@x", "'=x", "it's", "a,\"b\"\nc", "", "Infinity")
                .map(name -> new Animal(name, -1, 1.234, false, Diet.GRASS, new Place(Float.NaN, 1e-7f)))
                .toList();
        String text = CsvText.header(columns.names())
                + animals.stream()
                        .map(animal -> CsvText.line(columns.valuesOf(animal)))
                        .collect(Collectors.joining());
        assertThat(text)
                .startsWith("name,herdSize,weight,tame,diet,place.x,place.y\n'=1+1,-1,1.234,FALSE,GRASS,NaN,1.0E-7\n")
                .doesNotContainPattern("\n\"?[=+@-]");
        assertThat(Csv.read(Files.writeString(folder.resolve("out.csv"), text), Animal.class))
                .isEqualTo(animals);
    }

    @Test
    void aFieldThatIsNoColumnIsNamed() {
        record Herd(List<String> names) {}
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Csv.read(file("names/a"), Herd.class))
                .withMessageContainingAll("names", "List");
    }

    @Test
    void aSignIsPartOfAWord() {
        record Meal(Diet diet) {}
        assertThatIOException()
                .isThrownBy(() -> Csv.read(file("diet/grass-"), Meal.class))
                .withMessageContaining("one of GRASS, SMALL_GAME");
    }
}
