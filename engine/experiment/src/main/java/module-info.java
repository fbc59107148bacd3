/** Gets results out of a model. Start at {@link dev.heddle.experiment.Sweep}. */
module dev.heddle.experiment {
    requires transitive dev.heddle.core;
    requires commons.math3;
    requires java.desktop;
    requires me.tongfei.progressbar;
    requires org.apache.commons.codec;
    requires org.apache.commons.csv;
    requires org.apache.commons.io;
    requires org.knowm.xchart;

    exports dev.heddle.experiment;

    // Snapshots hold a record of this package.
    opens dev.heddle.experiment to
            dev.heddle.core;
}
