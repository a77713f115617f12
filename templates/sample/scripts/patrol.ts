import { defineComponent } from "plinth-editor";

/** Walks from each node in the group "post" to the next. Its node needs a Nav Agent. */
export default defineComponent({
  name: "Patrol",
  ready(self) {
    const posts = self.world.inGroup("post");
    let visits = 0;
    const goOn = (): void => {
      const post = posts[visits++ % posts.length];
      if (post) self.agent?.goTo(post);
    };
    self.world.on("arrived", (_, sender) => sender.id === self.id && goOn());
    goOn();
  },
});
