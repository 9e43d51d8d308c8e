<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.wavesmith</groupId>
    <artifactId>wavesmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>wavesmith-conformance</artifactId>
  <name>Wavesmith conformance</name>
  <description>Compares the product with LLVM 22. The build only compiles it; conformance/run runs it</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- The simulation is a test class, and NullAway does not check those. -->
    <nullAwayOptions>-XepOpt:NullAway:ExcludedClasses=dev.wavesmith.rules.wait.CounterSimulation</nullAwayOptions>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.wavesmith</groupId>
      <artifactId>wavesmith</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <!-- The simulation of the counters judges both the product's tests and these programs. -->
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${project.basedir}/../core/src/test/java</root>
              </compileSourceRoots>
              <includes>
                <include>dev/wavesmith/conformance/*.java</include>
                <include>dev/wavesmith/rules/wait/CounterSimulation.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
