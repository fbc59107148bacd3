package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");

    @Test
    void everyJavaBlockIsQuotedFromTheExamples() throws IOException {
        List<String> sources = filesIn(Path.of("src"), ".java").stream()
                .map(file -> squeeze(read(file)))
                .toList();
        int blocks = 0;
        for (Path page : pages()) {
            for (MatchResult block : JAVA_BLOCK.matcher(read(page)).results().toList()) {
                String quoted = squeeze(block.group(1));
                assertThat(sources.stream().anyMatch(source -> source.contains(quoted)))
                        .as("docs/examples contains this block of %s:%n%s", page, block.group(1))
                        .isTrue();
                blocks++;
            }
        }
        assertThat(blocks).isPositive();
    }

    @Test
    void everyLinkLeadsToAFile() throws IOException {
        List<Path> targets = pages().stream()
                .flatMap(page -> LINK.matcher(read(page)).results().map(link -> page.resolveSibling(link.group(1))))
                .toList();
        assertThat(targets).isNotEmpty().allSatisfy(target -> assertThat(target).exists());
    }

    private static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(filesIn(ROOT.resolve("docs"), ".md"));
        pages.add(ROOT.resolve("README.md"));
        return pages;
    }

    private static List<Path> filesIn(Path folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A page may indent and wrap code in its own way. */
    private static String squeeze(String code) {
        return code.replaceAll("\\s+", "");
    }
}
