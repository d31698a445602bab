Feature: TodoMVC in React

  Scenario: Edit a todo
    Given I open "/todomvc/react/"
    When I type "Buy milk" into "What needs to be done?"
    And I press Enter
    Then I should see "1 item left"
    When I double-click "Buy milk"
    And I press "ctrl+a"
    And I type "Buy oat drink"
    And I press Enter
    And I reload the page
    Then I should see "Buy oat drink"
    And I should not see "Buy milk"
