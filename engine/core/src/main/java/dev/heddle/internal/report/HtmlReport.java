package dev.heddle.internal.report;

import dev.heddle.internal.analysis.Measurements;

/** A profile as one HTML page. */
final class HtmlReport {
    private HtmlReport() {}

    static String of(Measurements measured) {
        return "<!doctype html><pre>"
                + ProfileText.of(measured).replace("&", "&amp;").replace("<", "&lt;") + "</pre>";
    }
}
