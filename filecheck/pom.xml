<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jlit</groupId>
    <artifactId>jlit-parent</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>filecheck</artifactId>

  <name>jlit FileCheck</name>
  <description>A FileCheck engine on bytes, with no runtime dependencies.</description>

  <build>
    <finalName>filecheck</finalName>
  </build>
</project>
