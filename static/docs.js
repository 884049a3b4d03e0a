/** Starts Swagger UI. It is a file of its own because the content security policy forbids inline scripts. */

const domNode = document.getElementById("swagger-ui");
Reflect.get(
  window,
  "SwaggerUIBundle",
)({
  domNode,
  url: domNode?.dataset.schema,
  validatorUrl: null,
  tryItOutEnabled: true,
  deepLinking: true,
});
