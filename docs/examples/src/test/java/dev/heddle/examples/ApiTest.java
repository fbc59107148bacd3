package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ApiTest {
    private List<ExportedApi.Type> types;

    @BeforeEach
    void read() throws IOException {
        types = ExportedApi.of(Path.of("../.."));
    }

    @Test
    void theListInTheManualIsWhatIsExported() throws IOException {
        List<String> lines = types.stream()
                .flatMap(type -> Stream.concat(
                        Stream.of(type.self().signature()),
                        type.members().stream().map(member -> "    " + member.signature())))
                .toList();
        Files.write(Path.of("target/api.txt"), lines);
        assertThat(Files.readAllLines(Path.of("../api.txt")))
                .as("What is exported stays for good. If that is meant, copy docs/examples/target/api.txt into docs.")
                .containsExactlyElementsOf(lines);
    }

    @Test
    void everyMemberHasJavadoc() {
        assertThat(types.stream()
                        .flatMap(type -> type.members().stream()
                                .filter(member -> member.comment() == null)
                                .map(member -> type.self().signature() + ": " + member.signature())))
                .isEmpty();
    }

    @Test
    void everyTypeSaysWhichThreadsMayUseIt() {
        assertThat(types).hasSizeGreaterThan(100);
        assertThat(types.stream()
                        .filter(type -> !speaksOfThreads(type.self())
                                && (type.members().isEmpty()
                                        || !type.members().stream().allMatch(ApiTest::speaksOfThreads)))
                        .map(type -> type.self().signature()))
                .isEmpty();
    }

    private static boolean speaksOfThreads(ExportedApi.Item item) {
        return item.comment() != null && item.comment().contains("thread");
    }
}
