<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.heddle</groupId>
    <artifactId>heddle-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>heddle-scheduler</artifactId>
  <name>Heddle scheduler</name>
  <description>Job graphs and parallel loops on a ForkJoinPool.</description>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <!-- Its one package is exported to the core alone. -->
          <additionalOptions>--show-packages all</additionalOptions>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
