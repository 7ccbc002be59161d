<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <charset>UTF-8</charset>
      <pattern>%d{"yyyy-MM-dd'T'HH:mm:ss.SSSX", UTC} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="playlog" level="INFO"/>
  <!-- The clients warn on every attempt to reconnect. Playlog reports an outage itself, with the remedy. -->
  <logger name="org.apache.kafka" level="${PLAYLOG_CLIENT_LOG_LEVEL:-OFF}"/>
  <logger name="com.datastax" level="${PLAYLOG_CLIENT_LOG_LEVEL:-OFF}"/>
  <!-- Its warnings quote requests, and so tokens and user ids. -->
  <logger name="reactor.netty" level="${PLAYLOG_CLIENT_LOG_LEVEL:-OFF}"/>
  <!-- The driver sometimes trips this, harmlessly, by closing faster than it can add its own listener. -->
  <logger name="io.netty.util.concurrent.DefaultPromise.rejectedExecution" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
