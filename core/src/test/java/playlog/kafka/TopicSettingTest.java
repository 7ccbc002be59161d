package playlog.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.junit.jupiter.api.Test;

class TopicSettingTest {
    @Test
    void aSettingThatTheBrokerOmitsOrGivesNoValueIsMissing() {
        var found =
                new Config(List.of(new ConfigEntry("cleanup.policy", "delete"), new ConfigEntry("segment.ms", null)));

        assertThat(TopicSetting.missing(Topic.PLAYS, found))
                .map(setting -> setting.describeDifference("plays", found))
                .satisfiesExactly(
                        omitted -> assertThat(omitted).contains("message.timestamp.type=(unknown), not LogAppendTime"),
                        noValue -> assertThat(noValue).contains("segment.ms=(unknown), not 86400000"));
    }
}
