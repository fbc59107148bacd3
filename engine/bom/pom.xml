<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose version of JUnit would reach everyone who imports it. -->
  <groupId>dev.heddle</groupId>
  <artifactId>heddle-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>Heddle BOM</name>
  <description>Gives all of Heddle's modules one version.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-scheduler</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-host</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-host-contract</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-space</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-experiment</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-replication</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-cluster</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.heddle</groupId>
        <artifactId>heddle-inspector</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.1.4</version>
      </plugin>
      <plugin>
        <!-- Without it, "mvn spotless:apply" would not know its prefix, which Maven looks up in the first module. -->
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
