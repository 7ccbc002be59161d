<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>playlog</groupId>
    <artifactId>playlog</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>playlog-importer</artifactId>
  <description>Reads listening histories and catalogs from files, and publishes them.</description>

  <dependencies>
    <dependency>
      <groupId>playlog</groupId>
      <artifactId>playlog-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <version>1.14.1</version>
    </dependency>
  </dependencies>
</project>
