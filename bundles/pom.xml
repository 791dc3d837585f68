<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.limen</groupId>
    <artifactId>limen-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>limen-bundles</artifactId>
  <packaging>pom</packaging>
  <name>Limen bundles</name>

  <modules>
    <module>analysis-analog</module>
    <module>analysis-attractors</module>
    <module>analysis-dynamics</module>
    <module>analysis-functions</module>
    <module>analysis-reliability</module>
    <module>analysis-structure</module>
    <module>api</module>
    <module>console</module>
    <module>csv</module>
    <module>engine</module>
    <module>format-circuits</module>
    <module>format-genes</module>
    <module>format-limen</module>
    <module>format-pictures</module>
    <module>format-regex</module>
    <module>format-tables</module>
    <module>format-trace</module>
    <module>kernels</module>
    <module>logic</module>
    <module>plugin-kit</module>
    <module>render</module>
    <module>render-diagrams</module>
    <module>render-plots</module>
    <module>scheduler-async</module>
    <module>scheduler-clocked</module>
    <module>scheduler-ode</module>
    <module>scheduler-synchronous</module>
    <module>shell</module>
    <module>sweep</module>
    <module>synthesis-analog</module>
    <module>synthesis-automata</module>
    <module>synthesis-constructions</module>
    <module>synthesis-equivalences</module>
    <module>synthesis-exact</module>
    <module>synthesis-functions</module>
    <module>synthesis-mapping</module>
    <module>synthesis-matrix</module>
    <module>testkit</module>
    <module>units-analog</module>
    <module>units-binary</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <version>1.5.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.annotation.bundle</artifactId>
      <version>2.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.annotation.versioning</artifactId>
      <version>1.1.2</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>${bnd.version}</version>
        <configuration>
          <bnd><![CDATA[
            Bundle-SymbolicName: org.${replacestring;${project.artifactId};-;.}
            Import-Package: !org.jspecify.*,*
            -noextraheaders: true
            -noimportjava: true
          ]]></bnd>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>bnd-process</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestFile>${project.build.outputDirectory}/META-INF/MANIFEST.MF</manifestFile>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
