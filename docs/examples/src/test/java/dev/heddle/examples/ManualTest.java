package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

    @Test
    void everyLinkToAHeadingFindsIt() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            Pattern.compile("]\\((?!https?:)([^)#]*)#([^)]+)\\)")
                    .matcher(read(page))
                    .results()
                    .filter(link -> !anchorsOf(link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1)))
                            .contains(link.group(2)))
                    .forEach(link -> broken.add(page.getFileName() + link.group()));
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchorsOf(Path page) {
        return read(page)
                .lines()
                .filter(line -> line.startsWith("#"))
                .map(line ->
                        line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
                .toList();
    }

    @Test
    void theContentsListEveryPage() throws IOException {
        assertThat(read(ROOT.resolve("docs/README.md")))
                .contains(filesIn(ROOT.resolve("docs"), ".md").stream()
                        .map(page -> page.getFileName().toString())
                        .filter(name -> !name.equals("README.md"))
                        .map(name -> "(" + name + ")")
                        .toList());
    }

    @Test
    void theKotlinPageQuotesTheTestedProgram() {
        String page = read(ROOT.resolve("docs/kotlin.md"));
        String block =
                page.substring(page.indexOf("```kotlin") + "```kotlin".length()).split("```", 2)[0];

        assertThat(squeeze(read(ROOT.resolve("bench/src/main/kotlin/dev/heddle/bench/kotlin/Drift.kt"))))
                .endsWith(squeeze(block));
    }

    private static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>(filesIn(ROOT.resolve("docs"), ".md"));
        pages.add(ROOT.resolve("README.md"));
        pages.add(ROOT.resolve("CONTRIBUTING.md"));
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
