Feature: TodoMVC in Vue

  Scenario: Todos keep their order, and are cleared once done
    Given I open "/todomvc/vue/"
    When I type "Water the plants" into "What needs to be done?"
    And I press Enter
    And I type "Call Grandma"
    And I press Enter
    Then I should see "Water the plants", "Call Grandma" in that order
    When I check "Call Grandma"
    Then I should see "1 item left"
    When I click "Clear completed"
    Then I should not see "Call Grandma"
