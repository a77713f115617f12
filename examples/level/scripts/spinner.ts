import { defineComponent, field } from "plinth-editor";

export default defineComponent({
  name: "Spinner",
  fields: { speed: field.number({ default: 90, unit: "°/s" }) },
  process(self, seconds) {
    self.rotation.y += self.fields.speed * seconds;
  },
});
