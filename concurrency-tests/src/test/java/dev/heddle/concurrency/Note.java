package dev.heddle.concurrency;

/** An event whose field is not final, so that only the queue it passes through can publish it. */
final class Note {
    @SuppressWarnings("FieldCanBeFinal")
    private String text;

    Note(String text) {
        this.text = text;
    }

    @Override
    public String toString() {
        return String.valueOf(text);
    }
}
