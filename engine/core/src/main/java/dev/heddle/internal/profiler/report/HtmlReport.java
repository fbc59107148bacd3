package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/**
 * A profile as one HTML page. All is drawn here; the page's script only sorts, filters, zooms, switches and shows tips.
 */
final class HtmlReport {
    private HtmlReport() {}

    static String of(Measurements measured) {
        String script = resource("report.js");
        Markup page = new Markup().open("html", "lang", "en").open("head");
        page.single("meta", "charset", "utf-8")
                .single("meta", "http-equiv", "Content-Security-Policy", "content", policyAllowing(script))
                .single("meta", "name", "viewport", "content", "width=device-width, initial-scale=1")
                .element("title", "Heddle profile")
                .source("style", resource("report.css"))
                .close();
        page.open("body").open("header").element("h1", "Heddle profile");
        if (measured.frames().runs() == 0) {
            page.close();
            OverviewSection.writeConclusion(page, measured);
        } else {
            writeLinks(page);
            page.close();
            OverviewSection.write(page, measured);
            BottleneckSection.writeLargestCosts(page, measured);
            BottleneckSection.write(page, measured);
            TimelineSection.write(page, measured);
            GraphSection.write(page, measured);
            FrameTimesSection.write(page, measured);
            OverviewSection.writeInbox(page, measured);
            TableSection.write(page, measured);
        }
        return page.element("div", "", "id", "tip", "role", "tooltip", "hidden", "")
                .source("script", script)
                .close()
                .close()
                .toString();
    }

    private static void writeLinks(Markup page) {
        page.open("nav")
                .element("a", "Timeline", "href", "#timeline")
                .element("a", "Graphs", "href", "#graphs")
                .element("a", "Frame times", "href", "#frame-times")
                .element("a", "Inbox", "href", "#inbox")
                .element("a", "All figures", "href", "#figures")
                .close();
    }

    /** Lets the page load nothing, and run no script but this one. */
    private static String policyAllowing(String script) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8));
            return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; script-src 'sha256-"
                    + Base64.getEncoder().encodeToString(hash) + "'";
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("Every Java platform has SHA-256.", impossible);
        }
    }

    private static String resource(String name) {
        try (InputStream stream = HtmlReport.class.getResourceAsStream(name)) {
            if (stream == null) {
                throw new IllegalStateException("The report needs the resource " + name + " beside "
                        + HtmlReport.class.getName() + ". Keep Heddle's resources when you repackage it.");
            }
            // Browsers hash a script after they have made its line ends alike.
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException("The report's resource " + name + " cannot be read.", failure);
        }
    }
}
