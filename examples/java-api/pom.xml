<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>example</groupId>
  <artifactId>largest-orders</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <workspace>../../weft-demo</workspace>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- The versions of Weft's libraries that it was tested with. -->
      <dependency>
        <groupId>dev.weft</groupId>
        <artifactId>weft</artifactId>
        <version>0.1.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-mediator</artifactId>
    </dependency>
    <!-- Or any other SLF4J provider. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.6.2</version>
        <configuration>
          <executable>${java.home}/bin/java</executable>
          <arguments>
            <!-- Arrow needs the first. The next two keep newer JVMs from warning of it and of DuckDB. -->
            <argument>--add-opens=java.base/java.nio=ALL-UNNAMED</argument>
            <argument>--enable-native-access=ALL-UNNAMED</argument>
            <argument>-Dsun.misc.unsafe.memory.access=allow</argument>
            <argument>-classpath</argument>
            <classpath/>
            <argument>example.LargestOrders</argument>
            <argument>${workspace}</argument>
          </arguments>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
